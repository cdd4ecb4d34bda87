package protocol

import "github.com/tictactoe/tictactoe/rules"

// Event is a message from a server: a pointer to a [Welcome], [State], [Turn],
// [Challenge], [Presence], [ChatLine], [ChatHistory], [OK], [Error] or [Pong].
// Later releases add others.
type Event interface {
	eventType() string
}

// Welcome is the first event on every connection.
type Welcome struct {
	Player *Player  `json:"player,omitempty"` // nil when anonymous
	Games  []string `json:"games"`            // the ids of the player's unfinished games

	NoChat bool `json:"noChat,omitempty"` // the server refuses every [Chat]
}

// Turn is a move after which play goes on. Its Seq is always one more than
// that of the game's last event on the connection.
type Turn struct {
	Game string     `json:"game"`
	Seq  int        `json:"seq"`
	Mark rules.Mark `json:"mark"`
	X    int        `json:"x"`
	Y    int        `json:"y"`
	Turn rules.Mark `json:"turn"` // who moves next

	TimeLeftMs  *Sides[int] `json:"timeLeftMs,omitempty"`  // in a game with a [Clock]
	ClockRuns   bool        `json:"clockRuns,omitempty"`   // as in [State]
	GraceMs     int         `json:"graceMs,omitempty"`     // as in [State]
	FirstMoveMs int         `json:"firstMoveMs,omitempty"` // as in [State]

	TimeMs int `json:"timeMs,omitempty"` // what the move took, in a game with budgets
}

// Challenge asks a bot to play. It has 30 seconds to [Join] or [Decline].
type Challenge struct {
	Game string     `json:"game"`
	Mark rules.Mark `json:"mark"`
	rules.Variant

	Clock  *Clock `json:"clock,omitempty"`
	MoveMs int    `json:"moveMs,omitempty"` // the most time for each move

	Tournament string `json:"tournament,omitempty"` // if set, not to join is to forfeit
}

// Presence says who follows a game. It comes at most once a second.
type Presence struct {
	Game       string      `json:"game"`
	Online     Sides[bool] `json:"online"`
	Spectators int         `json:"spectators"`

	// ClaimMs is how long until a [Claim] will work, and 0 once it does. It is nil
	// unless a player is away from a game that can be claimed.
	ClaimMs *int `json:"claimMs,omitempty"`
}

// ChatLine is what someone said with [Chat]. They get it too.
type ChatLine struct {
	Game string `json:"game"`
	From Player `json:"from"`
	Text string `json:"text"`
	ID   string `json:"id"` // tells it from the other lines of a [ChatHistory]

	Undelivered bool `json:"undelivered,omitempty"` // the other player has not followed the game since
}

// ChatHistory is the players' recent lines, oldest first. A player gets it on following
// a game that has any, and again when the other player has been given lines that they missed.
type ChatHistory struct {
	Game  string     `json:"game"`
	Lines []ChatLine `json:"lines"`
}

// OK answers a command that had a ref and succeeded, after the event that the
// command caused.
type OK struct {
	Ref  string `json:"ref"`
	Game string `json:"game,omitempty"` // the game that a Create or a Seek started
}

// Pong answers a [Ping].
type Pong struct {
	Ref string `json:"ref,omitempty"`
}

func (*Welcome) eventType() string     { return "welcome" }
func (*State) eventType() string       { return "state" }
func (*Turn) eventType() string        { return "turn" }
func (*Challenge) eventType() string   { return "challenge" }
func (*Presence) eventType() string    { return "presence" }
func (*ChatLine) eventType() string    { return "chat" }
func (*ChatHistory) eventType() string { return "history" }
func (*OK) eventType() string          { return "ok" }
func (*Error) eventType() string       { return "error" }
func (*Pong) eventType() string        { return "pong" }

var eventTypes = map[string]func() Event{
	"welcome":   func() Event { return new(Welcome) },
	"state":     func() Event { return new(State) },
	"turn":      func() Event { return new(Turn) },
	"challenge": func() Event { return new(Challenge) },
	"presence":  func() Event { return new(Presence) },
	"chat":      func() Event { return new(ChatLine) },
	"history":   func() Event { return new(ChatHistory) },
	"ok":        func() Event { return new(OK) },
	"error":     func() Event { return new(Error) },
	"pong":      func() Event { return new(Pong) },
}
