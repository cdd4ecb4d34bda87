package organiser

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tictactoe/tictactoe/internal/tournament"
)

// maxOpeningsBytes is the most that a server takes.
const maxOpeningsBytes = 1 << 20

// AddOpenings reads a book of openings, and checks it against a new tournament's board.
func (p *Plan) AddOpenings(path string) error {
	book, err := os.Open(path)
	if err != nil {
		return err
	}
	defer book.Close()
	decoded := transform.NewReader(book, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, maxOpeningsBytes+1))
	switch {
	case err != nil:
		return err
	case len(text) == 0:
		return fmt.Errorf("%s is empty", path)
	case len(text) > maxOpeningsBytes:
		return fmt.Errorf("%s is larger than %d MiB", path, maxOpeningsBytes>>20)
	}
	p.Openings = string(text)
	if p.Resume == "" {
		_, err = tournament.ReadBook(text, p.Settings.Variant)
	}
	return err
}
