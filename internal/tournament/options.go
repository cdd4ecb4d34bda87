package tournament

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tictactoe/tictactoe/protocol"
)

const (
	maxNodes        = 1_000_000_000
	maxClockMs      = 24 * 60 * 60 * 1000
	maxAnchorElo    = 10_000
	maxSkippedRunes = 400
)

// Options is what differs for one entrant. A zero field is as for the others.
type Options struct {
	Bot   string          `json:"bot,omitempty"` // that plays under the entrant's name
	Clock *protocol.Clock `json:"clock,omitempty"`
	Nodes int             `json:"nodes,omitempty"`

	ThinkMs int `json:"thinkMs,omitempty"`
}

// Anchor fixes the scale of the ratings, by giving one entrant's.
type Anchor struct {
	Name string  `json:"name"`
	Elo  float64 `json:"elo"`
}

// BookInfo says what became of the openings that a maker gave.
type BookInfo struct {
	Openings int `json:"openings"`
	Skipped  int `json:"skipped"` // since they do not fit the board
}

// Skipped is a program that was to be entered, and why it was not.
type Skipped struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// Bot returns the name of the bot that plays as an entrant.
func (s Settings) Bot(entrant string) string {
	return cmp.Or(s.Options[entrant].Bot, entrant)
}

// Budget returns what an entrant may spend in a game. With a clock, its ThinkMs is a time
// for each move that keeps within that, for bots that read no more.
func (s Settings) Budget(entrant string) protocol.Budget {
	own := s.Options[entrant]
	b := protocol.Budget{
		ThinkMs: cmp.Or(own.ThinkMs, s.ThinkMs), Clock: cmp.Or(own.Clock, s.Clock), Nodes: cmp.Or(own.Nodes, s.Nodes),
		MarginMs: *cmp.Or(s.MarginMs, new(defaultMarginMs)),
	}
	if b.Clock != nil {
		b.ThinkMs = shareOf(*b.Clock, s.Width*s.Height)
	}
	return b
}

// shareOf returns the milliseconds for each move with which a clock lasts until so many cells are full.
func shareOf(clock protocol.Clock, cells int) int {
	return max(1, clock.InitialMs/((cells+1)/2)+clock.IncrementMs)
}

// withAliasesSplit turns each entrant NAME=BOT into a name and an option.
func (s Settings) withAliasesSplit() Settings {
	s.Entrants, s.Options = slices.Clone(s.Entrants), maps.Clone(s.Options)
	for i, entrant := range s.Entrants {
		if name, bot, found := strings.Cut(entrant, "="); found {
			if s.Options == nil {
				s.Options = map[string]Options{}
			}
			own := s.Options[name]
			own.Bot = bot
			s.Entrants[i], s.Options[name] = name, own
		}
	}
	return s
}

// withThinkTimes gives the default time to think, which is longer for those that have a limit in nodes.
func (s Settings) withThinkTimes() Settings {
	if s.ThinkMs != 0 {
		return s
	}
	if s.Nodes > 0 {
		s.ThinkMs = defaultThinkMsWithNodes
		return s
	}
	s.ThinkMs, s.Options = defaultThinkMs, maps.Clone(s.Options)
	for name, own := range s.Options {
		if own.Nodes > 0 {
			own.ThinkMs = cmp.Or(own.ThinkMs, defaultThinkMsWithNodes)
			s.Options[name] = own
		}
	}
	return s
}

func (s Settings) checkOptions() error {
	refusal := cmp.Or(within("The margin, in milliseconds,", *s.MarginMs, 0, maxThinkMs), Options{Clock: s.Clock, Nodes: s.Nodes}.check())
	for _, name := range slices.Sorted(maps.Keys(s.Options)) {
		refusal = cmp.Or(refusal, s.checkEntered(name), s.Options[name].check())
	}
	if s.Anchor != nil {
		refusal = cmp.Or(refusal, s.checkEntered(s.Anchor.Name))
		if !(math.Abs(s.Anchor.Elo) <= maxAnchorElo) {
			refusal = protocol.BadRequest.Errorf("An anchor's Elo must be -%d to %[1]d.", maxAnchorElo)
		}
	}
	unfit := func(k Skipped) bool {
		return utf8.RuneCountInString(k.Name+k.Reason) > maxSkippedRunes || strings.ContainsFunc(k.Name+k.Reason, unicode.IsControl)
	}
	if len(s.Skipped) > maxEntrants || slices.ContainsFunc(s.Skipped, unfit) {
		refusal = protocol.BadRequest.Errorf(`"skipped" can list %d programs, each in one line of %d characters.`, maxEntrants, maxSkippedRunes)
	}
	return refusal
}

func (s Settings) checkEntered(name string) error {
	if !slices.Contains(s.Entrants, name) {
		return protocol.BadRequest.Errorf("%.40q has a setting, but is not an entrant.", name)
	}
	return nil
}

func (o Options) check() error {
	refusal := cmp.Or(within("The nodes for a move", o.Nodes, 0, maxNodes), within("The time to think, in milliseconds,", o.ThinkMs, 0, maxThinkMs))
	if o.Clock == nil {
		return refusal
	}
	return cmp.Or(refusal, within("A clock's time, in milliseconds,", max(o.Clock.InitialMs, o.Clock.IncrementMs), 1, maxClockMs),
		within("Each part of a clock, in milliseconds,", min(o.Clock.InitialMs, o.Clock.IncrementMs), 0, maxClockMs))
}
