// Package ladder rates the bots that stay connected, and chooses their games. It is
// pure: runner/ plays the games, and stores the changes.
package ladder

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// The scale is fixed by a house bot that does not search, and so is as strong on any machine.
const (
	Anchor       = "medium"
	AnchorRating = 1500
)

// What is stored is bounded by these.
const (
	MaxVersions       = 200 // of guests, on one board
	MaxVersionsPerBot = 5   // on one board
	GamesKept         = 10_000
)

// Each side's time, as in a tournament with the default settings.
const (
	ThinkMs  = 100
	MarginMs = 2000
)

// Entrant is a bot that is there to play.
type Entrant struct {
	Player  protocol.Player `json:"player"`
	Version string          `json:"version"`
	Boards  []rules.Variant `json:"boards"`
	Since   time.Time       `json:"since"` // when a guest connected

	House    bool `json:"-"`
	Searches bool `json:"-"` // it is the house's, and needs a core
}

// Pair is two games from one opening, with the sides swapped.
type Pair struct {
	Number        int // from 1
	First, Second int // the numbers of the versions; the first has X in the first game

	Done    bool
	Counted int // how many of its games, from the first
}

// Slot returns the number of the pair's game 0 or 1.
func (p Pair) Slot(game int) int {
	return 2*p.Number - 1 + game
}

// State is what a ladder is resumed from.
type State struct {
	Versions []Version
	Scores   []Score
	Playing  []Pair
	LastPair int
}

// Changes is what must be stored, all or none, before any of its new pairs is played.
type Changes struct {
	Dropped  []int // the numbers of versions, whose scores and pairs go with them
	Versions []Version
	Scores   []Score
	Pairs    []Pair
}

// Empty reports whether nothing has changed.
func (c Changes) Empty() bool {
	return len(c.Dropped)+len(c.Versions)+len(c.Scores)+len(c.Pairs) == 0
}

// Limits bounds a ladder's play. Every field is required.
type Limits struct {
	Guests    int // that take part at once
	Pairs     int // in play
	Searching int // of those, with a house bot that searches
}

// Ladder is the versions on every board, and the pairs in play. It is not safe for concurrent use.
type Ladder struct {
	limits Limits
	random *rand.Rand

	versions              []*entry // by number
	scores                map[opponents]*Score
	playing               []Pair
	lastVersion, lastPair int

	unfitted map[rules.Variant]bool

	// Since the last Changes.
	dropped       []int
	changedScores map[opponents]bool
	changedPairs  []Pair
}

// entry is a version, with what is not stored of it.
type entry struct {
	Version
	entrant *Entrant // nil unless it is taking part
	linked  bool     // to the anchor, by a chain of games
	changed bool

	restsUntil  time.Time // it asks for no game, but may be asked
	barredUntil time.Time // it gets no game
	failures    int       // pairs in a row in which it forfeited
}

// New resumes a ladder. Nobody takes part until [Ladder.Admit].
func New(stored State, limits Limits, random *rand.Rand) *Ladder {
	l := &Ladder{
		limits: limits, random: random, playing: slices.Clone(stored.Playing), lastPair: stored.LastPair,
		scores: map[opponents]*Score{}, unfitted: map[rules.Variant]bool{}, changedScores: map[opponents]bool{},
	}
	for _, v := range stored.Versions {
		l.versions, l.lastVersion, l.unfitted[v.Board] = append(l.versions, &entry{Version: v}), max(l.lastVersion, v.Number), true
	}
	slices.SortFunc(l.versions, func(a, b *entry) int { return a.Number - b.Number })
	for _, s := range stored.Scores {
		l.scores[opponents{s.First, s.Second}] = &s
	}
	return l
}

// Playing returns the pairs that have yet to be counted.
func (l *Ladder) Playing() []Pair {
	return slices.Clone(l.playing)
}

// Versions returns those that play a pair.
func (l *Ladder) Versions(p Pair) [2]Version {
	return [2]Version{l.version(p.First).Version, l.version(p.Second).Version}
}

func (l *Ladder) version(number int) *entry {
	i, _ := slices.BinarySearchFunc(l.versions, number, func(e *entry, number int) int { return e.Number - number })
	return l.versions[i]
}

func (l *Ladder) versionsWhere(holds func(*entry) bool) (found []*entry) {
	for _, e := range l.versions {
		if holds(e) {
			found = append(found, e)
		}
	}
	return found
}

// Changes returns what has changed since it was last called.
func (l *Ladder) Changes() Changes {
	l.refit()
	c := Changes{Dropped: l.dropped, Pairs: l.changedPairs}
	for _, e := range l.versionsWhere(func(e *entry) bool { return e.changed }) {
		c.Versions, e.changed = append(c.Versions, e.Version), false
	}
	for _, key := range slices.SortedFunc(maps.Keys(l.changedScores), opponents.compare) {
		if s := l.scores[key]; s != nil {
			c.Scores = append(c.Scores, *s)
		}
	}
	l.dropped, l.changedPairs, l.changedScores = nil, nil, map[opponents]bool{}
	return c
}

// opponents is the numbers of two versions, the lower first.
type opponents struct {
	first, second int
}

func between(a, b int) opponents {
	return opponents{min(a, b), max(a, b)}
}

func (o opponents) compare(other opponents) int {
	return cmp.Or(o.first-other.first, o.second-other.second)
}
