package account

import (
	"crypto/rand"
	"strings"
	"time"
)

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
