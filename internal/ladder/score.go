package ladder

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/rating"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// hashesKept is how many distinct games of two versions are counted exactly. More are
// estimated, to about 9%.
const hashesKept = 128

// Score is the rated games between two versions, as the first scored. It is all that the
// ratings need, so the games themselves can go.
type Score struct {
	First, Second int `json:"-"` // their numbers, the lower first

	// These are as in [rating.Pairing].
	Pairs   [5]int `json:"pairs"`
	Singles [3]int `json:"singles"`

	// Hashes is the lowest among those of the games, in order. The more distinct games
	// there are, the lower the last of them is.
	Hashes []uint32 `json:"hashes"`
}

// add counts the games of one pair. first is the first version's player.
func (s *Score) add(games []game.Game, first string) {
	halves := 0
	for _, g := range games {
		switch g.Winner {
		case g.SideOf(first):
			halves += 2
		case rules.Empty:
			halves++
		}
		hash := hashOf(&g)
		if i, found := slices.BinarySearch(s.Hashes, hash); !found && i < hashesKept {
			s.Hashes = slices.Insert(s.Hashes[:min(len(s.Hashes), hashesKept-1)], i, hash)
		}
	}
	if len(games) == 2 {
		s.Pairs[halves]++
	} else {
		s.Singles[halves]++
	}
}

// hashOf is the same for a game that repeats another. Only one that ended on the board can.
func hashOf(g *game.Game) uint32 {
	text := fmt.Append(nil, g.Seats.X.Player.ID, g.Moves)
	if g.Reason != protocol.ReasonLine && g.Reason != protocol.ReasonFull && g.Reason != protocol.ReasonBlocked {
		text = fmt.Append(text, g.Slot.Number)
	}
	sum := sha256.Sum256(text)
	return binary.BigEndian.Uint32(sum[:])
}

// pairing returns the score for a fit, in which its versions have these indexes.
func (s *Score) pairing(first, second int) rating.Pairing {
	p := rating.Pairing{First: first, Second: second, Pairs: s.Pairs, Singles: s.Singles}
	distinct := float64(len(s.Hashes))
	if len(s.Hashes) == hashesKept {
		distinct = max(distinct, (hashesKept-1)*math.MaxUint32/float64(s.Hashes[hashesKept-1]))
	}
	p.Copies = max(0, 1-distinct/float64(p.Games()))
	return p
}
