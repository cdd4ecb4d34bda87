package tournament

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// MaxConcurrency is the most games that a bot may sit in, and so that can be played at once.
const MaxConcurrency = 100

// Bounds that hold whatever a server's [Limits].
const (
	maxEntrants = 256
	maxGames    = 10_000_000
	maxThinkMs  = 600_000
	maxPaceMs   = 60_000
	maxSeed     = 1<<53 - 1 // JavaScript reads no larger number exactly
	maxLead     = 200       // in normalized Elo
)

const (
	defaultGames     = 10
	defaultSPRTGames = 20_000
	defaultThinkMs   = 100
	defaultMarginMs  = 2000

	// With a limit in nodes, time should not be what ends a search.
	defaultThinkMsWithNodes = 5000
)

// Settings is what a tournament's maker chooses. Zero and nil ask for a default.
type Settings struct {
	Name string `json:"name,omitempty"`

	// Open lets people and bots join. Entrants is then the names on the Roster, and in a
	// request the bots to begin with.
	Open       bool      `json:"open,omitempty"`
	Public     bool      `json:"public,omitempty"`     // it is listed, though open
	DurationMs int       `json:"durationMs,omitempty"` // of an arena
	Roster     []Entrant `json:"-"`

	Entrants []string `json:"entrants"` // the top seed first; a request may write NAME=BOT for Options.Bot
	Format   Format   `json:"format"`
	rules.Variant
	Games        int       `json:"games"`            // of each pairing
	Rounds       int       `json:"rounds,omitempty"` // of a Swiss
	OpeningMoves *int      `json:"openingMoves"`
	Seed         *int64    `json:"seed"`
	Concurrency  int       `json:"concurrency"` // games at once
	ThinkMs      int       `json:"thinkMs"`
	PaceMs       int       `json:"paceMs"`
	SPRT         []float64 `json:"sprt,omitempty"` // the first entrant's lead under each hypothesis

	MarginMs *int            `json:"marginMs,omitempty"` // by which a side may overrun in a whole game
	Clock    *protocol.Clock `json:"clock,omitempty"`    // for each side, in place of ThinkMs
	Nodes    int             `json:"nodes,omitempty"`    // positions for each move

	// Options is what differs for some entrants, by name.
	Options map[string]Options `json:"options,omitempty"`

	Anchor  *Anchor   `json:"anchor,omitempty"`
	Book    *BookInfo `json:"book,omitempty"`    // set by the server, if the request had openings
	Skipped []Skipped `json:"skipped,omitempty"` // programs that the maker could not enter

	// Withdrawn is the indexes of the entrants that the maker has withdrawn. A request cannot set it.
	Withdrawn []int `json:"withdrawn,omitempty"`

	// Hosted is the indexes of the entrants that the maker's own program runs. If all of
	// them go away, so has that program, and the tournament pauses before they forfeit.
	Hosted []int `json:"hosted,omitempty"`
}

// Completed returns the settings with every default but Concurrency, which
// depends on the server. Any error is a [protocol.BadRequest].
func (s Settings) Completed() (Settings, error) {
	s.Format = cmp.Or(s.Format, RoundRobin)
	s.Variant = s.WithDefaults()
	if s.Open {
		s = s.withOpenDefaults()
	}
	s.OpeningMoves = cmp.Or(s.OpeningMoves, new(defaultOpeningMoves(s.Variant)))
	s.Seed = cmp.Or(s.Seed, new(rand.Int64N(1_000_000_000)))
	s = s.withAliasesSplit().withThinkTimes()
	s.Withdrawn, s.Book, s.MarginMs = nil, nil, cmp.Or(s.MarginMs, new(defaultMarginMs))
	if s.SPRT != nil {
		s.Games = cmp.Or(s.Games, defaultSPRTGames)
	}
	s.Games = cmp.Or(s.Games, defaultGames)
	name, refusal := protocol.CleanTitle(s.Name)
	s.Name = name
	if refusal := cmp.Or(refusal, s.Format.check(), s.checkOpen(), s.checkEntrants()); refusal != nil {
		return s, refusal
	}
	rounds, refusal := formats[s.Format].chosenRounds(s)
	s.Rounds = rounds
	return s, cmp.Or(refusal, s.checkNumbers(), s.checkSPRT(), s.checkOptions())
}

// CompletedWithBook is like Completed, and also reads the text of a book, unless that is nil.
func (s Settings) CompletedWithBook(openings *string) (Settings, Book, error) {
	s, err := s.Completed()
	if err != nil || openings == nil {
		return s, Book{}, err
	}
	if s.Format == Arena {
		return s, Book{}, errArenaGames
	}
	book, err := ReadBook([]byte(*openings), s.Variant)
	s.Book = &BookInfo{Openings: len(book.Openings), Skipped: book.Skipped}
	return s, book, err
}

func (s Settings) checkEntrants() error {
	if len(s.Entrants) < 2 && !s.Open || len(s.Entrants) > maxEntrants {
		return protocol.BadRequest.Errorf("A tournament needs 2 to %d entrants, not %d.", maxEntrants, len(s.Entrants))
	}
	if len(s.Hosted) > len(s.Entrants) || slices.ContainsFunc(s.Hosted, func(i int) bool { return i < 0 || i >= len(s.Entrants) }) {
		return protocol.BadRequest.Errorf(`"hosted" must list places in "entrants", counted from 0.`)
	}
	for i, name := range s.Entrants {
		if slices.Contains(s.Entrants[:i], name) {
			return protocol.BadRequest.Errorf("%.40q is entered twice. Each entrant needs a name of its own.", name)
		}
	}
	return nil
}

func (s Settings) checkNumbers() error {
	if err := s.Validate(); err != nil {
		return protocol.BadRequest.Errorf("There is no such board: %v.", err)
	}
	return cmp.Or(
		within("The games of each pairing", s.Games, 1, maxGames),
		within("The opening moves on this board", *s.OpeningMoves, 0, min(s.Width*s.Height, longGame)/2),
		within("The seed", *s.Seed, 0, maxSeed),
		within("The concurrency", cmp.Or(s.Concurrency, 1), 1, MaxConcurrency),
		within("The time to think, in milliseconds,", s.ThinkMs, 1, maxThinkMs),
		within("The pace, in milliseconds,", s.PaceMs, 0, maxPaceMs))
}

func (s Settings) checkSPRT() error {
	switch {
	case s.SPRT == nil:
		return nil
	case len(s.SPRT) != 2 || !(-maxLead <= s.SPRT[0] && s.SPRT[0] < s.SPRT[1] && s.SPRT[1] <= maxLead):
		return protocol.BadRequest.Errorf("An SPRT needs two leads from -%d to %[1]d Elo, the smaller first, such as 0 and 10.", maxLead)
	case len(s.Entrants) != 2 || !formats[s.Format].allowsSPRT():
		return protocol.BadRequest.Errorf("An SPRT compares exactly two entrants, and not in a knockout.")
	case !s.inPairs():
		return protocol.BadRequest.Errorf("An SPRT counts pairs of games, so it needs an even number of them.")
	}
	return nil
}

func within[N int | int64](what string, value, least, most N) error {
	if value < least || value > most {
		return protocol.BadRequest.Errorf("%s must be %d to %d, not %d.", what, least, most, value)
	}
	return nil
}

// inPairs reports whether every opening is played from both sides.
func (s Settings) inPairs() bool {
	return s.Games%2 == 0
}
