package protocol

import (
	"crypto/rand"
	"maps"
	"slices"
	"strconv"
	"time"
)

// addedBytes is the most that our ref and key add to a command.
const addedBytes = 80

// resendState is what a connection must remember to continue over a new socket. It
// does no I/O. Every command is sent with a ref of ours, so that it gets an answer;
// the caller's own ref is restored in that answer.
type resendState struct {
	unsent      []Command // for the socket, oldest first
	undelivered []Event   // for the caller, oldest first

	unanswered map[int]*pendingCommand
	lastRef    int
	games      map[string]*followedGame

	refused []string         // games to follow again when retry fires
	retry   <-chan time.Time // nil while there are none
}

type pendingCommand struct {
	command  Command
	ref      string // the caller's
	internal bool   // the caller did not send it, and gets no answer
	sent     bool
}

type followedGame struct {
	resuming bool // no state has come on this socket
	rematch  string
}

func newResendState() *resendState {
	return &resendState{unanswered: map[int]*pendingCommand{}, games: map[string]*followedGame{}}
}

// add takes a command of the caller's.
func (r *resendState) add(command Command) {
	if create, ok := command.(*Create); ok && create.Key == "" {
		create.Key = rand.Text()
	}
	r.queue(&pendingCommand{command: command})
}

func (r *resendState) queue(e *pendingCommand) {
	r.lastRef++
	_, ref := e.command.header()
	e.ref, *ref = *ref, strconv.Itoa(r.lastRef)
	r.unanswered[r.lastRef] = e
	r.unsent = append(r.unsent, e.command)
}

// sent notes that the oldest unsent command has gone to the socket.
func (r *resendState) sent() {
	if e := r.unanswered[refNumber(RefOf(r.unsent[0]))]; e != nil {
		e.sent = true
	}
	r.unsent = r.unsent[1:]
}

// resume prepares for a new socket. It follows the games again before it resends
// commands, so that the events they cause are received.
func (r *resendState) resume() {
	earlier := slices.Sorted(maps.Keys(r.unanswered))
	r.unsent, r.refused, r.retry = nil, nil, nil
	for _, game := range slices.Sorted(maps.Keys(r.games)) {
		r.followAgain(game)
	}
	for _, number := range earlier {
		e := r.unanswered[number]
		switch {
		case e.internal:
			delete(r.unanswered, number)
		case e.sent && !safeToRepeat(e.command):
			r.handleEvent(&Error{Ref: strconv.Itoa(number), Code: Unavailable,
				Message: "The connection was lost before the answer came, so this may or may not have arrived."})
		default:
			r.unsent = append(r.unsent, e.command)
		}
	}
}

// safeToRepeat is false for a command that would take effect twice.
func safeToRepeat(command Command) bool {
	switch command.(type) {
	case *Seek, *Chat:
		return false
	default:
		return true
	}
}

func (r *resendState) followAgain(game string) {
	if r.games[game] == nil {
		r.games[game] = &followedGame{}
	}
	r.games[game].resuming = true
	r.queue(&pendingCommand{command: &Watch{Game: game}, internal: true})
}

func (r *resendState) handleEvent(event Event) {
	deliver := true
	switch e := event.(type) {
	case *State:
		r.trackGame(e)
	case *OK:
		deliver = r.resolve(&e.Ref, nil) && e.Ref != ""
	case *Pong:
		deliver = r.resolve(&e.Ref, nil)
	case *Error:
		deliver = r.resolve(&e.Ref, e)
	}
	if deliver {
		r.undelivered = append(r.undelivered, event)
	}
}

// trackGame keeps track of which games are followed. The server moves a game's
// followers on to its rematch; for one that began while we were away, we do.
func (r *resendState) trackGame(state *State) {
	if state.Tournament != "" && state.Status.Over() {
		delete(r.games, state.Game) // it can have no rematch
		return
	}
	known := r.games[state.Game]
	r.games[state.Game] = &followedGame{rematch: state.Rematch}
	if known == nil || known.rematch == state.Rematch {
		return
	}
	delete(r.games, state.Game)
	if known.resuming {
		r.queue(&pendingCommand{command: &Leave{Game: state.Game}, internal: true})
		r.followAgain(state.Rematch)
	} else {
		r.games[state.Rematch] = &followedGame{}
	}
}

// resolve removes the pending command that an answer belongs to, and restores the
// caller's ref. It reports whether the answer is for the caller.
func (r *resendState) resolve(ref *string, refusal *Error) bool {
	number := refNumber(*ref)
	e := r.unanswered[number]
	if e == nil {
		return true
	}
	delete(r.unanswered, number)
	*ref = e.ref

	switch c := e.command.(type) {
	case *Leave:
		if refusal == nil {
			delete(r.games, c.Game)
		}
	case *Watch:
		if e.internal && refusal != nil {
			return r.refusedToResume(c.Game, refusal)
		}
	}
	return !e.internal
}

// refusedToResume reports whether the game is lost, which the caller must be told.
func (r *resendState) refusedToResume(game string, refusal *Error) (lost bool) {
	if refusal.RetryMs == 0 {
		delete(r.games, game)
		return true
	}
	r.refused = append(r.refused, game)
	if r.retry == nil {
		r.retry = time.After(time.Duration(refusal.RetryMs) * time.Millisecond)
	}
	return false
}

func (r *resendState) retryNow() {
	refused := r.refused
	r.refused, r.retry = nil, nil
	for _, game := range refused {
		if r.games[game] != nil {
			r.followAgain(game)
		}
	}
}

// refNumber returns 0, which no command has, for a ref that is not ours.
func refNumber(ref string) int {
	number, _ := strconv.Atoi(ref)
	return number
}
