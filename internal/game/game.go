package game

import (
	"cmp"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

var sides = [...]rules.Mark{rules.X, rules.O}

// Game is all that is saved of a game. It is a value: a change makes a new one,
// and never writes to what the old can see. Two changes of one game share the
// space after its Moves, so only one of them may be kept.
type Game struct {
	// Fixed when the game is made.
	ID           string
	Creator      string // the id of the player who sent create, or ""
	Key          string // the creator's own name for the request
	Policy       Policy
	Clock        protocol.Clock                   // zero for none
	MoveTime     time.Duration                    // the most for each move; zero for any
	Budgets      *protocol.Sides[protocol.Budget] // if set, they limit each side's time in place of MoveTime
	OpeningMoves int
	RematchOf    string
	ScoreBefore  protocol.Sides[float64] // in the games that this is a rematch of, by the sides at the start
	CreatedAt    time.Time

	// Where the game came from. These are stored and shown, and no rule reads them.
	Matched bool // its players met by seeking
	Slot    Slot

	// Changed by play.
	Seq        int
	BoardSeq   int // the Seq of the last change to Board
	Board      rules.Game
	Moves      []rules.Cell
	TimesMs    []int // with Budgets: what each move after the opening took
	Seats      protocol.Sides[Seat]
	Offers     []protocol.OpenOffer
	Spent      []SpentOffer
	Status     protocol.Status
	Winner     rules.Mark
	Reason     protocol.Reason
	Detail     string
	Rematch    string
	TimeLeft   protocol.Sides[time.Duration] // as of TurnBegan
	TurnBegan  time.Time
	Underway   bool // each side has moved, whatever was taken back since
	Swapped    bool // the players changed sides after the first move
	RatingVoid bool // it was to be rated, but ended before it was underway
	ChangedAt  time.Time
}

// Slot is a game's place in a tournament. The zero Slot is none.
type Slot struct {
	Tournament string
	Number     int // from 1, in the order of the schedule
	Round      int
	Think      time.Duration // that a bot is asked to take for a move
	Seed       int64         // for house bots
}

// Name returns the name under which a side plays.
func (g *Game) Name(side rules.Mark) string {
	return cmp.Or(g.Seats.Of(side).Label, g.Seats.Of(side).Player.Name)
}

// Seat is one side's place at a game. The zero Seat is open to anyone. One that
// has a Player but is not Taken is held for a bot that has been challenged.
type Seat struct {
	Player protocol.Player
	Taken  bool
	House  bool   // the player is a bot that the server itself runs
	Label  string // shown in place of the player's name: on a shared device, or in a tournament
}

func (s Seat) open() bool    { return s.Player.ID == "" }
func (s Seat) invited() bool { return !s.Taken && !s.open() }

// TakenBy reports whether the player with this id has sat down here.
func (s Seat) TakenBy(player string) bool { return s.Taken && s.Player.ID == player }

func (s Seat) heldFor(player string) bool { return s.invited() && s.Player.ID == player }

// ShortID returns enough of a game's id to find it by. Logs hold only this, since
// the whole id is the game's invitation.
func ShortID(id string) string {
	return id[:min(len(id), 8)]
}

// Rated reports whether the game's result changes its players' ratings.
func (g *Game) Rated() bool {
	return g.Policy.Rated && !g.RatingVoid
}

// Turn returns the side to move, or Empty unless the game is in play.
func (g *Game) Turn() rules.Mark {
	if g.Status != protocol.Play {
		return rules.Empty
	}
	return g.Board.Turn()
}

// SideOf returns the side that a player speaks for, or Empty for a spectator.
// On a shared device that is the side to move.
func (g *Game) SideOf(player string) rules.Mark {
	if turn := g.Turn(); turn != rules.Empty && g.Seats.Of(turn).TakenBy(player) {
		return turn
	}
	for _, side := range sides {
		if g.Seats.Of(side).TakenBy(player) {
			return side
		}
	}
	return rules.Empty
}

// awaitsBot reports whether a bot has yet to answer its challenge.
func (g *Game) awaitsBot() bool {
	return g.Status == protocol.Waiting && (g.Seats.X.invited() || g.Seats.O.invited())
}

func (g *Game) pace() time.Duration {
	if g.Seats.X.Player.Bot && g.Seats.O.Player.Bot {
		return g.Policy.Pace
	}
	return 0
}

// sharedDevice reports whether one player has both seats.
func (g *Game) sharedDevice() bool {
	return g.Seats.X.Taken && g.Seats.O.TakenBy(g.Seats.X.Player.ID)
}

func (g *Game) hasReached(seq int) bool {
	return seq >= 0 && seq <= g.Seq
}

func (g *Game) checkInPlay() error {
	switch {
	case g.Status == protocol.Waiting:
		return errNotBegun
	case g.Status.Over():
		return errOver
	default:
		return nil
	}
}
