package account

import (
	"crypto/rand"
	"crypto/sha256"
)

// TokenHash is what is stored of a token or a link code.
type TokenHash [sha256.Size]byte

// NewToken returns a secret of 130 random bits that signs a player in.
func NewToken() string {
	return rand.Text()
}

// HashToken needs no salt or stretching, since a token is random.
func HashToken(token string) TokenHash {
	return sha256.Sum256([]byte(token))
}

// Bytes returns the hash as a slice.
func (h TokenHash) Bytes() []byte {
	return h[:]
}
