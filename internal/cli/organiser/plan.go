package organiser

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/atomicfile"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/rules"
)

// Plan is a tournament to start, or the id of one to resume. With an id, any
// entrants and settings that are given must agree with the tournament's.
type Plan struct {
	Resume      string
	Entrants    []Entrant
	Settings    tournament.Settings // without its entrants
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
	for _, e := range p.Entrants {
		if e.Command != nil {
			if err := account.CheckBotName(e.Name); err != nil {
				return fmt.Errorf("%q cannot be the name of %s: %w", e.Name, e.Command[len(e.Command)-1], err)
			}
		} else if !remoteServer && !slices.Contains(bots.HouseNames(), e.Name) {
			return fmt.Errorf("there is no bot %q: choose from %s, write NAME=COMMAND, or add --server",
				e.Name, strings.Join(bots.HouseNames(), ", "))
		}
	}
	p.Settings.Entrants = names(p.Entrants)
	_, err := p.Settings.Completed()
	return cmp.Or(p.Settings.Validate(), err)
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
		given.SPRT != nil && !slices.Equal(given.SPRT, stored.SPRT) {
		return errors.New("a tournament keeps the entrants and settings that it began with: give the same, or only --resume")
	}
	return nil
}
