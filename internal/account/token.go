package account

import "crypto/sha256"

// TokenHash is what is stored of a token.
type TokenHash [sha256.Size]byte

// HashToken needs no salt or stretching, since a token is 130 random bits.
func HashToken(token string) TokenHash {
	return sha256.Sum256([]byte(token))
}
