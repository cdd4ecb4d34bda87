package organiser

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/atomicfile"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/rules"
)

var errChanged = errors.New("a tournament keeps the entrants and settings that it began with: give the same, or only --resume")

// Plan is a tournament to start, or the id of one to resume. With an id, any
// entrants and settings that are given must agree with the tournament's.
type Plan struct {
	Resume      string
	Entrants    []Entrant
	Settings    tournament.Settings // without its entrants
	Openings    string              // the text of a book, if there is one
	Options     []Option
	StartTime   time.Duration // zero for the default, or for that of the tournament to resume
	SkipBroken  bool
	LogDir      string // for the engines' logs, if they are wanted
	ExportDir   string // for the results, if they are wanted
	JSON        bool   // print the report as JSON
	KeepServing bool   // after the last game, until the context ends
}

// Validate checks a new tournament's entrants and settings. Only a remote server can
// have bots other than the house's.
func (p Plan) Validate(remoteServer bool) error {
	if p.Resume != "" {
		return nil
	}
	if p.Settings.Format == tournament.Arena {
		return errors.New("an arena is open to join, so it is made on a server's page /t; for bots alone, use round-robin, gauntlet, swiss or knockout")
	}
	for _, e := range p.Entrants {
		if e.Command != nil || e.Bot != "" {
			if err := account.CheckBotName(e.Name); err != nil {
				return fmt.Errorf("%q cannot be the name of %s: %w", e.Name, cmp.Or(e.Bot, strings.Join(e.Command, " ")), err)
			}
		} else if !remoteServer && !slices.Contains(bots.HouseNames(), e.Name) {
			return fmt.Errorf("there is no bot %q: choose from %s, write NAME=COMMAND, or add --server",
				e.Name, strings.Join(bots.HouseNames(), ", "))
		}
	}
	p.Settings.Entrants = names(p.Entrants)
	_, err := p.Settings.Completed()
	return cmp.Or(p.Settings.Validate(), err, p.checkOptions())
}

// makeFolders finds a bad path before any game is played.
func (p Plan) makeFolders() error {
	if err := atomicfile.MkdirAll(cmp.Or(p.ExportDir, "."), 0o750); err != nil {
		return err
	}
	return atomicfile.MkdirAll(cmp.Or(p.LogDir, "."), 0o750)
}

// checkAgreement lets a command be repeated with --resume added, but not changed.
func (p Plan) checkAgreement(stored tournament.Settings) error {
	given := p.Settings
	differs := func(given, stored int) bool { return given != 0 && given != stored }
	absent := func(name string) bool { return !slices.Contains(names(p.Entrants), name) }
	if len(p.Entrants) > 0 && (slices.ContainsFunc(stored.Entrants, absent) || !p.SkipBroken && len(p.Entrants) > len(stored.Entrants)) ||
		given.Format != "" && given.Format != stored.Format ||
		given.Variant != (rules.Variant{Width: 3, Height: 3, LineLength: 3}) && given.Variant != stored.Variant ||
		differs(given.Games, stored.Games) || differs(given.Rounds, stored.Rounds) || differs(given.Concurrency, stored.Concurrency) ||
		differs(given.ThinkMs, stored.ThinkMs) || differs(given.PaceMs, stored.PaceMs) ||
		given.OpeningMoves != nil && *given.OpeningMoves != *stored.OpeningMoves || given.Seed != nil && *given.Seed != *stored.Seed ||
		given.SPRT != nil && !slices.Equal(given.SPRT, stored.SPRT) ||
		changed(given.MarginMs, stored.MarginMs) || changed(given.Anchor, stored.Anchor) || !p.limitsAgree(stored) ||
		slices.ContainsFunc(p.Entrants, func(e Entrant) bool { return e.Command == nil && cmp.Or(e.Bot, e.Name) != stored.Bot(e.Name) }) {
		return errChanged
	}
	return nil
}

// limitsAgree compares the clocks and nodes that were given, for all and for each entrant.
func (p Plan) limitsAgree(stored tournament.Settings) bool {
	agree := func(given, stored tournament.Options) bool {
		return !changed(given.Clock, stored.Clock) && (given.Nodes == 0 || given.Nodes == stored.Nodes)
	}
	for name, own := range p.Settings.Options {
		skipped := p.SkipBroken && !slices.Contains(stored.Entrants, name)
		if !skipped && !agree(own, stored.Options[name]) {
			return false
		}
	}
	return agree(tournament.Options{Clock: p.Settings.Clock, Nodes: p.Settings.Nodes}, tournament.Options{Clock: stored.Clock, Nodes: stored.Nodes})
}

func changed[T comparable](given, stored *T) bool {
	return given != nil && (stored == nil || *given != *stored)
}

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
