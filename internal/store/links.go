package store

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/protocol"
)

const (
	linkLife   = 10 * time.Minute
	codeLength = 8 // of five bits each
)

// codeReader takes a code as it is typed. Codes have no 0, 1 or 8, so those are
// letters that were misread.
var codeReader = strings.NewReplacer("-", "", " ", "", "0", "O", "1", "I", "8", "B")

// CreateLink returns a code, such as "K7QM-2XWD", that is good for one token.
// It voids the player's earlier code.
func (s *Store) CreateLink(ctx context.Context, player string) (string, error) {
	code, now := rand.Text()[:codeLength], time.Now()
	err := s.submit(ctx, func(tx *transaction) error {
		if err := tx.run(`DELETE FROM links WHERE expires_at <= $1`, now.UnixMilli()); err != nil {
			return err
		}
		return tx.run(`INSERT INTO links (hash, player, expires_at) VALUES ($1, $2, $3)
			ON CONFLICT (player) DO UPDATE SET hash = $1, expires_at = $3`, hashOf(code), player, now.Add(linkLife).UnixMilli())
	})
	return code[:codeLength/2] + "-" + code[codeLength/2:], err
}

// UseLink spends a code on a new token for its player, or is account.ErrUnknownCode
// or account.ErrBanned.
func (s *Store) UseLink(ctx context.Context, code string) (player protocol.Player, token string, err error) {
	hash, now := hashOf(codeReader.Replace(strings.ToUpper(strings.TrimSpace(code)))), time.Now().UnixMilli()
	player, err = s.admitted(ctx, account.ErrUnknownCode, `SELECT player FROM links WHERE hash = $1 AND expires_at > $2`, hash, now)
	if err != nil {
		return player, "", err
	}
	token = rand.Text()
	err = s.write(ctx, exec(`DELETE FROM links WHERE hash = $1`, hash), exec(insertToken, hashOf(token), player.ID, now))
	if errors.Is(err, errUnchanged) { // someone else used it first
		err = account.ErrUnknownCode
	}
	return player, token, err
}
