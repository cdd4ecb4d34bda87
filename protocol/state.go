package protocol

import "github.com/tictactoe/tictactoe/rules"

// Status is how a game stands.
type Status string

// The statuses of a game.
const (
	Waiting Status = "WAITING" // a seat is still to be taken
	Play    Status = "PLAY"
	Win     Status = "WIN"
	Tie     Status = "TIE"
	Aborted Status = "ABORTED" // ended without a result
)

// Over reports whether the game has ended, with a result or without.
func (s Status) Over() bool {
	return s == Win || s == Tie || s == Aborted
}

// Reason is why a game ended.
type Reason string

// The reasons that a game ends.
const (
	ReasonLine      Reason = "line"
	ReasonFull      Reason = "full"
	ReasonBlocked   Reason = "blocked" // in a tournament, neither side can make a line any more
	ReasonResign    Reason = "resign"
	ReasonAgreement Reason = "agreement"
	ReasonTime      Reason = "time"
	ReasonAbandoned Reason = "abandoned" // by a claim, or with no first move
	ReasonForfeit   Reason = "forfeit"   // a bot gave up, and [State.Detail] says why
	ReasonCancelled Reason = "cancelled"
	ReasonExpired   Reason = "expired"
)

// Proposal is something that one side asks and the other answers.
type Proposal string

// The proposals.
const (
	ProposeRematch   Proposal = "rematch"
	ProposeDraw      Proposal = "draw"
	ProposeTakeback  Proposal = "takeback"
	ProposeChallenge Proposal = "challenge" // only to [Decline]; [Join] accepts it
)

// OpenOffer is a proposal that waits for the other side.
type OpenOffer struct {
	What Proposal   `json:"what"`
	By   rules.Mark `json:"by"`
}

// Clock is the time that each side has for a whole game. It runs once each side
// has moved, and starts with at least one increment.
type Clock struct {
	InitialMs   int `json:"initialMs"`
	IncrementMs int `json:"incrementMs"` // gained with each move
}

// State is a whole game. It is sent on following a game, and for every change
// other than a move after which play goes on.
type State struct {
	Game string `json:"game"`
	Seq  int    `json:"seq"` // rises by one with each saved change
	rules.Variant

	Players Sides[*Player]  `json:"players"`           // nil for a seat not yet taken
	Invited *Sides[*Player] `json:"invited,omitempty"` // bots that have yet to answer a challenge
	Creator string          `json:"creator,omitempty"` // the id of the player who sent Create

	Board  [][]string   `json:"board"` // Board[y][x]
	Moves  []rules.Cell `json:"moves"` // from X's first
	Status Status       `json:"status"`
	Turn   rules.Mark   `json:"turn,omitempty"`
	Offers []OpenOffer  `json:"offers"`

	Clock      *Clock      `json:"clock,omitempty"`
	TimeLeftMs *Sides[int] `json:"timeLeftMs,omitempty"` // on the Clock, when the state was sent
	ClockRuns  bool        `json:"clockRuns,omitempty"`  // the clock of the side on turn
	GraceMs    int         `json:"graceMs,omitempty"`    // until the running clock counts down
	MoveMs     int         `json:"moveMs,omitempty"`     // the most time for each move

	// FirstMoveMs is the time left for a first move in an open tournament, when the state was sent.
	FirstMoveMs int `json:"firstMoveMs,omitempty"`

	Winner rules.Mark   `json:"winner,omitempty"`
	Reason Reason       `json:"reason,omitempty"`
	Line   []rules.Cell `json:"line,omitempty"`
	Detail string       `json:"detail,omitempty"`

	Swap    bool `json:"swap,omitempty"`    // the game has the swap rule
	Swapped bool `json:"swapped,omitempty"` // its players changed sides after the first move

	Public       bool   `json:"public,omitempty"`
	Matched      bool   `json:"matched,omitempty"`      // its players met by Seek
	Rated        bool   `json:"rated,omitempty"`        // its result changes their ratings
	PaceMs       int    `json:"paceMs,omitempty"`       // the least time between two bots' moves
	OpeningMoves int    `json:"openingMoves,omitempty"` // how many of Moves were given at the start
	Rematch      string `json:"rematch,omitempty"`      // the id of the game that followed
	RematchOf    string `json:"rematchOf,omitempty"`    // the id of the game that came before

	Tournament string `json:"tournament,omitempty"` // the id of the one that it is part of
	ThinkMs    int    `json:"thinkMs,omitempty"`    // what the tournament asks a bot to take for a move

	Budgets *Sides[Budget] `json:"budgets,omitempty"` // in a tournament
	TimesMs []int          `json:"timesMs,omitempty"` // with Budgets: what each move after the opening took

	Score *Sides[float64] `json:"score,omitempty"` // of a rematch, with the games before it
}

// MarshalJSON writes the state with its "type", which it has over HTTP too.
func (s *State) MarshalJSON() ([]byte, error) {
	return EncodeEvent(s)
}

// CanSwap reports whether the player of O may send [Swap] now.
func (s *State) CanSwap() bool {
	return s.Swap && !s.Swapped && s.Status == Play && len(s.Moves) == 1
}

// Position returns the board as a game of the rules. That may still be in play
// when the state is not, as after a resignation.
func (s *State) Position() (rules.Game, error) {
	return s.Rule.FromRows(s.Board, s.LineLength)
}
