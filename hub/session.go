package hub

import (
	"bytes"
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/tictactoe/tictactoe/internal/delivery"
	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// Session is the server's end of one connection. Its owner passes each incoming
// message to Handle, takes the outgoing ones with either Next or Stream, and at
// last calls Close.
type Session struct {
	// Credential is where the owner notes what opened the session. The hub does not read it.
	Credential atomic.Value

	hub     *Hub
	user    *user
	limits  *Limits
	outbox  delivery.Outbox
	games   subscriptions
	refused func(protocol.Code) // counts a refusal

	handling sync.Mutex // held by Handle
	commands *rate.Limiter

	freeJoins atomic.Int64 // owed to compulsory games, and so exempt from the rate limit
	lag       atomic.Int64 // a time.Duration
	heardAt   atomic.Int64 // a time.Duration since the hub started

	claim    atomic.Pointer[Claim] // nil unless the session is exclusive
	replaced atomic.Bool
}

// Connect opens a session for a player, or for an anonymous spectator if player is nil.
// It fails only if the store does.
func (h *Hub) Connect(ctx context.Context, player *protocol.Player) (*Session, error) {
	s := h.newSession(&h.config.Limits, h.rooms, h.config.Observer.Refused)
	welcome := &protocol.Welcome{Player: player, Games: []string{}, NoChat: h.config.NoChat}
	if player == nil {
		s.user = newUser(protocol.Player{}, Limits{})
		s.send(welcome)
		return s, nil
	}

	ids, err := h.config.Store.UnfinishedGames(ctx, player.ID)
	if err != nil {
		return nil, err
	}
	welcome.Games = append(welcome.Games, ids...)
	s.send(welcome)
	h.roster.add(s, *player)
	if player.Bot {
		if err := h.repeatChallenges(ctx, player.ID, s); err != nil {
			s.Close()
			return nil, err
		}
	}
	return s, nil
}

func (h *Hub) newSession(limits *Limits, rooms router, refused func(protocol.Code)) *Session {
	s := &Session{
		hub: h, limits: limits, refused: refused,
		commands: newLimiter(float64(limits.CommandsPerSecond), limits.CommandBurst),
	}
	s.games = subscriptions{session: s, rooms: rooms, followed: map[string]*room.Inbox{}}
	return s
}

// Player returns who is connected, or the zero Player for an anonymous spectator.
func (s *Session) Player() protocol.Player {
	return s.user.player()
}

// Handle takes one message from the client, and does not keep it. It returns once the
// command has its answer, or for a move once the room has it. It holds back a client that
// reads too little or errs too fast, and fails only if ctx or the connection ends.
func (s *Session) Handle(ctx context.Context, data []byte) error {
	s.handling.Lock()
	defer s.handling.Unlock()
	if err := s.throttle(ctx); err != nil {
		return err
	}
	if bytes.Contains(data, []byte(`"move"`)) {
		handleMessage(ctx, s, data)
		return nil
	}
	// Other commands need a deep stack, which a connection's goroutine would keep.
	var aside sync.WaitGroup
	aside.Go(func() { handleMessage(ctx, s, data) })
	aside.Wait()
	return nil
}

// Refuse answers a message that could not be given to Handle, and waits and
// fails as Handle does.
func (s *Session) Refuse(ctx context.Context, refusal *protocol.Error) error {
	err := s.throttle(ctx)
	s.commands.Reserve()
	s.refuse(refusal)
	return err
}

// throttle holds back a client that reads too little, or that is in debt to its
// rate limit. Bad messages and illegal moves run up such a debt, since they must
// get their own codes rather than Limited.
func (s *Session) throttle(ctx context.Context) error {
	if s.limits.CommandsPerSecond > 0 {
		if debt := -s.commands.Tokens() / float64(s.limits.CommandsPerSecond); debt > 0 {
			wait.Sleep(ctx, time.Duration(debt*float64(time.Second)))
		}
	}
	return cmp.Or(ctx.Err(), s.outbox.AwaitSpace(ctx))
}

// Next waits for the next message to the client, which must not be written to.
// It returns [net.ErrClosed] once the session has ended, which the hub also
// does to make a client start afresh.
func (s *Session) Next(ctx context.Context) ([]byte, error) {
	return s.outbox.Next(ctx)
}

// Stream has every message to the client go to a sink, in place of Next.
func (s *Session) Stream(sink delivery.Sink) {
	s.outbox.Stream(sink, s.hub.writers)
}

// Pinged records a round trip to the client, for which its clocks allow.
func (s *Session) Pinged(roundTrip time.Duration) {
	s.lag.Store(int64(roundTrip))
}

// Heard records that the client sent a message or a pong.
func (s *Session) Heard(at time.Time) {
	s.heardAt.Store(int64(at.Sub(s.hub.started)))
}

// Close ends the session, with its seeks, and leaves its games. It may be
// called more than once, and concurrently with the other methods.
func (s *Session) Close() {
	s.outbox.Close()
	s.hub.roster.remove(s)
	s.hub.matches.send(removeAllSeeks{s})
	for _, inbox := range s.games.inboxes() {
		inbox.Post(room.Message{Request: room.Command{From: &s.games, Command: &protocol.Leave{Game: inbox.GameID()}}, Reply: room.Ignore})
	}
}

// answer sends the verdict on a command. started is any game that the command started.
func (s *Session) answer(command protocol.Command, started string, refusal *protocol.Error) {
	ref := protocol.RefOf(command)
	if refusal != nil {
		addressed := *refusal
		addressed.Ref = ref
		s.refuse(&addressed)
	} else if ref != "" {
		s.send(&protocol.OK{Ref: ref, Game: started})
	}
}

func (s *Session) refuse(refusal *protocol.Error) {
	// A bot cannot help that its game ends while it thinks.
	if !s.Player().Bot || refusal.Code != protocol.NotPlaying {
		s.refused(refusal.Code)
	}
	s.send(refusal)
}

func (s *Session) send(event protocol.Event) {
	data, err := protocol.EncodeEvent(event)
	if err != nil {
		s.hub.config.Log.Error("cannot encode an event", "error", err)
		s.outbox.Close()
		return
	}
	s.outbox.Add(data)
}
