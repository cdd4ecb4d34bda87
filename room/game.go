package room

import (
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
	Creator      string // a player's id, or "" for a match, a rematch or a tournament's game
	Key          string // the creator's own name for the request
	Public       bool
	Matched      bool
	Pace         time.Duration  // applies while both seats hold bots
	Clock        protocol.Clock // zero for none
	MoveTime     time.Duration  // the most for each move; zero for any
	OpeningMoves int
	RematchOf    string
	ScoreBefore  protocol.Sides[float64] // in the games that this is a rematch of
	Slot         Slot
	CreatedAt    time.Time

	// Changed by play.
	Seq       int
	BoardSeq  int // the Seq of the last change to Board
	Board     rules.Game
	Moves     []rules.Cell
	Seats     protocol.Sides[Seat]
	Offers    []protocol.OpenOffer
	Spent     []SpentOffer
	Rated     bool // its result changes ratings
	Status    protocol.Status
	Winner    rules.Mark
	Reason    protocol.Reason
	Detail    string
	Rematch   string
	TimeLeft  protocol.Sides[time.Duration] // as of TurnBegan
	TurnBegan time.Time
	Underway  bool // each side has moved, whatever was taken back since
	ChangedAt time.Time
}

// ShortID returns enough of a game's id to find it by. Logs hold only this, since
// the whole id is the game's invitation.
func ShortID(id string) string {
	return id[:min(len(id), 8)]
}

// Seat is one side's place at a game. The zero Seat is open to anyone. One that
// has a Player but is not Taken is held for a bot that has been challenged.
type Seat struct {
	Player protocol.Player
	Taken  bool
	House  bool   // the player is a bot that the server itself runs
	Label  string // shown in place of the player's name, on a shared device
}

func (s Seat) open() bool    { return s.Player.ID == "" }
func (s Seat) invited() bool { return !s.Taken && !s.open() }

func (s Seat) takenBy(player string) bool { return s.Taken && s.Player.ID == player }
func (s Seat) heldFor(player string) bool { return s.invited() && s.Player.ID == player }

// shown returns the seat's player as others see them, or nil unless wanted.
func (s Seat) shown(wanted bool) *protocol.Player {
	if !wanted {
		return nil
	}
	if s.Label != "" {
		s.Player.Name = s.Label
	}
	return &s.Player
}

// State returns the game as clients see it at a moment.
func (g *Game) State(m Moment) *protocol.State {
	x, o := g.Seats.X, g.Seats.O
	state := &protocol.State{
		Game:         g.ID,
		Seq:          g.Seq,
		Variant:      g.Board.Variant(),
		Players:      protocol.Sides[*protocol.Player]{X: x.shown(x.Taken), O: o.shown(o.Taken)},
		Creator:      g.Creator,
		Board:        g.Board.Rows(),
		Moves:        append([]rules.Cell{}, g.Moves...),
		Status:       g.Status,
		Turn:         g.turn(),
		Offers:       append([]protocol.OpenOffer{}, g.Offers...),
		Winner:       g.Winner,
		Reason:       g.Reason,
		Line:         g.Board.Line(),
		Detail:       g.Detail,
		Public:       g.Public,
		Matched:      g.Matched,
		Rated:        g.Rated,
		PaceMs:       int(g.pace().Milliseconds()),
		Clock:        g.shownClock(),
		MoveMs:       int(g.MoveTime.Milliseconds()),
		OpeningMoves: g.OpeningMoves,
		Rematch:      g.Rematch,
		RematchOf:    g.RematchOf,
		Tournament:   g.Slot.Tournament,
		ThinkMs:      int(g.Slot.Think.Milliseconds()),
	}
	state.TimeLeftMs, state.GraceMs, state.ClockRuns = g.shownClocks(m)
	if g.RematchOf != "" {
		state.Score = new(g.score())
	}
	if g.challenging() {
		state.Invited = &protocol.Sides[*protocol.Player]{X: x.shown(x.invited()), O: o.shown(o.invited())}
	}
	return state
}

// Challenges returns the challenges of this game that a bot has yet to answer.
func (g *Game) Challenges(bot string) []*protocol.Challenge {
	var challenges []*protocol.Challenge
	for _, side := range sides {
		if g.Status == protocol.Waiting && g.Seats.Of(side).heldFor(bot) {
			challenges = append(challenges, &protocol.Challenge{
				Game: g.ID, Mark: side, Variant: g.Board.Variant(), Clock: g.shownClock(), MoveMs: int(g.MoveTime.Milliseconds()),
				Tournament: g.Slot.Tournament,
			})
		}
	}
	return challenges
}

func (g *Game) turn() rules.Mark {
	if g.Status != protocol.Play {
		return rules.Empty
	}
	return g.Board.Turn()
}

func (g *Game) challenging() bool {
	return g.Status == protocol.Waiting && (g.Seats.X.invited() || g.Seats.O.invited())
}

func (g *Game) pace() time.Duration {
	if g.Seats.X.Player.Bot && g.Seats.O.Player.Bot {
		return g.Pace
	}
	return 0
}

// shared reports whether one player has both seats.
func (g *Game) shared() bool {
	return g.Seats.X.Taken && g.Seats.O.takenBy(g.Seats.X.Player.ID)
}

// sideOf returns the side that a player speaks for, or Empty for a spectator.
// On a shared device that is the side to move.
func (g *Game) sideOf(player string) rules.Mark {
	if turn := g.turn(); turn != rules.Empty && g.Seats.Of(turn).takenBy(player) {
		return turn
	}
	for _, side := range sides {
		if g.Seats.Of(side).takenBy(player) {
			return side
		}
	}
	return rules.Empty
}

// end gives the game a result, or none if status is Aborted.
func (g *Game) end(m Moment, status protocol.Status, winner rules.Mark, reason protocol.Reason) {
	g.TimeLeft = g.timeLeft(m, 0)
	g.Rated = g.Rated && g.Underway
	g.Status, g.Winner, g.Reason, g.Offers = status, winner, reason, nil
}
