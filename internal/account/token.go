package account

import (
	"crypto/rand"
	"crypto/sha256"
	"strings"
	"time"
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

// LinkLifetime is how long a link code can be exchanged for a token.
const LinkLifetime = 10 * time.Minute

// typos undoes what typing adds to a code. Codes have no 0, 1 or 8, so those are
// letters that were misread.
var typos = strings.NewReplacer("-", "", " ", "", "0", "O", "1", "I", "8", "B")

// NewLinkCode returns 40 random bits, such as "K7QM-2XWD", that sign in another device.
func NewLinkCode() string {
	code := rand.Text()
	return code[:4] + "-" + code[4:8]
}

// HashLinkCode gives the same hash however the code was typed.
func HashLinkCode(code string) TokenHash {
	return HashToken(typos.Replace(strings.ToUpper(strings.TrimSpace(code))))
}
