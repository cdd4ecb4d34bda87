package protocol

import "github.com/tictactoe/tictactoe/rules"

// Command is a message from a client: a pointer to a [Create], [Join], [Watch],
// [Leave], [Seek], [Unseek], [Move], [Swap], [Resign], [Claim], [Offer], [Accept],
// [Decline], [Withdraw], [Chat] or [Ping]. Later releases add others.
//
// A command with a Ref gets exactly one [OK] or [Error] with that Ref. Without
// one, success is silent.
type Command interface {
	// header returns the command's "type" and the place of its Ref.
	header() (name string, ref *string)
}

// Seat says who is to play a side: [Me], [Open] or a [BotSeat].
type Seat string

// The seats of people. Two Me seats share a device.
const (
	Me   Seat = "me"
	Open Seat = "open"
)

// BotSeat returns the seat that challenges the bot of that name.
func BotSeat(name string) Seat {
	return Seat("bot:" + name)
}

// Create starts a game and follows it. Its zero value invites a friend to 3×3.
type Create struct {
	Ref           string `json:"ref,omitempty"`
	rules.Variant        // completed by WithDefaults

	X           Seat           `json:"X,omitempty"` // Me if left out
	O           Seat           `json:"O,omitempty"` // Open if left out
	RandomSides bool           `json:"randomSides,omitempty"`
	Names       *Sides[string] `json:"names,omitempty"` // for two Me seats
	Clock       *Clock         `json:"clock,omitempty"`
	MoveMs      int            `json:"moveMs,omitempty"` // the most time for each move
	Opening     []rules.Cell   `json:"opening,omitempty"`
	Swap        bool           `json:"swap,omitempty"` // the player of O may send [Swap]
	Public      bool           `json:"public,omitempty"`
	PaceMs      *int           `json:"paceMs,omitempty"` // between two bots' moves; 1000 if nil

	// Key makes sending the command again safe: the same player and key give
	// the same game.
	Key string `json:"key,omitempty"`
}

// Join takes an open seat or one offered by a [Challenge], or returns to the
// sender's own, and follows the game.
type Join struct {
	Ref  string `json:"ref,omitempty"`
	Game string `json:"game"`
}

// Watch follows a game, which sends its [State].
type Watch struct {
	Ref  string `json:"ref,omitempty"`
	Game string `json:"game"`
}

// Leave stops following a game. It does not resign.
type Leave struct {
	Ref  string `json:"ref,omitempty"`
	Game string `json:"game"`
}

// Seek waits for another player who wants the same variant and clock. The match
// comes as a [State]. A seek ends with its connection.
type Seek struct {
	Ref           string `json:"ref,omitempty"`
	rules.Variant        // completed by WithDefaults
	Clock         *Clock `json:"clock,omitempty"`
	Swap          bool   `json:"swap,omitempty"` // as in Create; it matches only seeks that have it too
}

// Unseek ends the connection's seek for a variant and clock, or all its seeks
// if both are left out.
type Unseek struct {
	Ref string `json:"ref,omitempty"`
	rules.Variant
	Clock *Clock `json:"clock,omitempty"`
	Swap  bool   `json:"swap,omitempty"`
}

// Move marks a cell. Sending it again is safe: a move whose Seq is older than
// the last change to the board is never played.
type Move struct {
	Ref  string `json:"ref,omitempty"`
	Game string `json:"game"`
	Seq  int    `json:"seq"` // that of the last event seen
	X    int    `json:"x"`
	Y    int    `json:"y"`

	// ThinkMs is how long the move was thought about, which counts only under a
	// [Budget] that is SelfTimed.
	ThinkMs *int `json:"thinkMs,omitempty"`
}

// Resign gives up a game, or cancels one that nobody has joined. To cancel,
// give Seq: without it, the game is lost if someone joins first.
type Resign struct {
	Ref    string `json:"ref,omitempty"`
	Game   string `json:"game"`
	Seq    *int   `json:"seq,omitempty"`    // if set, any change since makes it [Stale]
	Detail string `json:"detail,omitempty"` // from a bot, makes it a forfeit
}

// Swap takes X's side and its first move, in place of a reply to that move. The
// other player is then O, and on turn. See [State.CanSwap].
type Swap struct {
	Ref  string `json:"ref,omitempty"`
	Game string `json:"game"`
}

// Claim wins a matched game whose other player has been away for a minute.
type Claim struct {
	Ref  string `json:"ref,omitempty"`
	Game string `json:"game"`
}

// Offer proposes something to the other side. Any move ends all offers. Both
// sides offering a draw, or a rematch, is agreement. An offer of a rematch follows
// the game, and ends soon after its maker stops following.
type Offer struct {
	Ref  string   `json:"ref,omitempty"`
	Game string   `json:"game"`
	Seq  int      `json:"seq"` // that of the last event seen
	What Proposal `json:"what"`
}

// Accept agrees to the other side's open offer.
type Accept struct {
	Ref  string   `json:"ref,omitempty"`
	Game string   `json:"game"`
	What Proposal `json:"what"`
}

// Decline turns down the other side's open offer, or a [Challenge].
type Decline struct {
	Ref  string   `json:"ref,omitempty"`
	Game string   `json:"game"`
	What Proposal `json:"what"`
}

// Withdraw takes back the sender's own open offer.
type Withdraw struct {
	Ref  string   `json:"ref,omitempty"`
	Game string   `json:"game"`
	What Proposal `json:"what"`
}

// Chat says a line to the other players of a game or, from a spectator, to its
// other spectators. It is not saved.
type Chat struct {
	Ref  string `json:"ref,omitempty"`
	Game string `json:"game"`
	Text string `json:"text"`
}

// Ping asks for a [Pong], which takes the place of [OK].
type Ping struct {
	Ref string `json:"ref,omitempty"`
}

func (c *Create) header() (string, *string)   { return "create", &c.Ref }
func (c *Join) header() (string, *string)     { return "join", &c.Ref }
func (c *Watch) header() (string, *string)    { return "watch", &c.Ref }
func (c *Leave) header() (string, *string)    { return "leave", &c.Ref }
func (c *Seek) header() (string, *string)     { return "seek", &c.Ref }
func (c *Unseek) header() (string, *string)   { return "unseek", &c.Ref }
func (c *Move) header() (string, *string)     { return "move", &c.Ref }
func (c *Resign) header() (string, *string)   { return "resign", &c.Ref }
func (c *Swap) header() (string, *string)     { return "swap", &c.Ref }
func (c *Claim) header() (string, *string)    { return "claim", &c.Ref }
func (c *Offer) header() (string, *string)    { return "offer", &c.Ref }
func (c *Accept) header() (string, *string)   { return "accept", &c.Ref }
func (c *Decline) header() (string, *string)  { return "decline", &c.Ref }
func (c *Withdraw) header() (string, *string) { return "withdraw", &c.Ref }
func (c *Chat) header() (string, *string)     { return "chat", &c.Ref }
func (c *Ping) header() (string, *string)     { return "ping", &c.Ref }

var commandTypes = map[string]func() Command{
	"create":   func() Command { return new(Create) },
	"join":     func() Command { return new(Join) },
	"watch":    func() Command { return new(Watch) },
	"leave":    func() Command { return new(Leave) },
	"seek":     func() Command { return new(Seek) },
	"unseek":   func() Command { return new(Unseek) },
	"move":     func() Command { return new(Move) },
	"resign":   func() Command { return new(Resign) },
	"swap":     func() Command { return new(Swap) },
	"claim":    func() Command { return new(Claim) },
	"offer":    func() Command { return new(Offer) },
	"accept":   func() Command { return new(Accept) },
	"decline":  func() Command { return new(Decline) },
	"withdraw": func() Command { return new(Withdraw) },
	"chat":     func() Command { return new(Chat) },
	"ping":     func() Command { return new(Ping) },
}
