package protocol

import (
	"crypto/rand"
	"maps"
	"slices"
	"strconv"
	"time"
)

// transcriptBytes is the most that a transcript adds to a command.
const transcriptBytes = 80

// transcript is what a dialed connection must remember to carry on over a new
// socket. It does no I/O. Every command gets a ref of ours, so that we learn of
// its answer; the caller's own is put back on the way out.
type transcript struct {
	unsent      []Command // for the socket, oldest first
	undelivered []Event   // for the caller, oldest first

	unanswered map[int]*exchange
	lastRef    int
	games      map[string]*followedGame

	refused []string         // games to follow again when retry fires
	retry   <-chan time.Time // nil while there are none
}

type exchange struct {
	command Command
	ref     string // the caller's
	ours    bool   // the caller did not send it, and hears no answer
	sent    bool
}

type followedGame struct {
	resuming bool // no state has come on this socket
	rematch  string
}

func newTranscript() *transcript {
	return &transcript{unanswered: map[int]*exchange{}, games: map[string]*followedGame{}}
}

// add takes a command of the caller's.
func (t *transcript) add(command Command) {
	if create, ok := command.(*Create); ok && create.Key == "" {
		create.Key = rand.Text()
	}
	t.queue(&exchange{command: command})
}

func (t *transcript) queue(e *exchange) {
	t.lastRef++
	_, ref := e.command.header()
	e.ref, *ref = *ref, strconv.Itoa(t.lastRef)
	t.unanswered[t.lastRef] = e
	t.unsent = append(t.unsent, e.command)
}

// sent notes that the oldest unsent command has gone to the socket.
func (t *transcript) sent() {
	if e := t.unanswered[refNumber(RefOf(t.unsent[0]))]; e != nil {
		e.sent = true
	}
	t.unsent = t.unsent[1:]
}

// resume prepares for a new socket: the games first, so that what the repeated
// commands cause is seen.
func (t *transcript) resume() {
	earlier := slices.Sorted(maps.Keys(t.unanswered))
	t.unsent, t.refused, t.retry = nil, nil, nil
	for _, game := range slices.Sorted(maps.Keys(t.games)) {
		t.followAgain(game)
	}
	for _, number := range earlier {
		e := t.unanswered[number]
		switch {
		case e.ours:
			delete(t.unanswered, number)
		case e.sent && !safeToRepeat(e.command):
			t.hear(&Error{Ref: strconv.Itoa(number), Code: Unavailable,
				Message: "The connection was lost before the answer came, so this may or may not have arrived."})
		default:
			t.unsent = append(t.unsent, e.command)
		}
	}
}

// safeToRepeat is false of what would be matched, or said, twice.
func safeToRepeat(command Command) bool {
	switch command.(type) {
	case *Seek, *Chat:
		return false
	default:
		return true
	}
}

func (t *transcript) followAgain(game string) {
	if t.games[game] == nil {
		t.games[game] = &followedGame{}
	}
	t.games[game].resuming = true
	t.queue(&exchange{command: &Watch{Game: game}, ours: true})
}

// hear takes an event from the socket.
func (t *transcript) hear(event Event) {
	deliver := true
	switch e := event.(type) {
	case *State:
		t.note(e)
	case *OK:
		deliver = t.settle(&e.Ref, nil) && e.Ref != ""
	case *Pong:
		deliver = t.settle(&e.Ref, nil)
	case *Error:
		deliver = t.settle(&e.Ref, e)
	}
	if deliver {
		t.undelivered = append(t.undelivered, event)
	}
}

// note keeps track of which games are followed. The server moves a game's
// followers on to its rematch; for one that began while we were away, we do.
func (t *transcript) note(state *State) {
	if state.Tournament != "" && state.Status.Over() {
		delete(t.games, state.Game) // nothing can follow it
		return
	}
	known := t.games[state.Game]
	t.games[state.Game] = &followedGame{rematch: state.Rematch}
	if known == nil || known.rematch == state.Rematch {
		return
	}
	delete(t.games, state.Game)
	if known.resuming {
		t.queue(&exchange{command: &Leave{Game: state.Game}, ours: true})
		t.followAgain(state.Rematch)
	} else {
		t.games[state.Rematch] = &followedGame{}
	}
}

// settle closes the exchange that an answer belongs to, and restores the
// caller's ref. It reports whether the answer is the caller's.
func (t *transcript) settle(ref *string, refusal *Error) bool {
	number := refNumber(*ref)
	e := t.unanswered[number]
	if e == nil {
		return true
	}
	delete(t.unanswered, number)
	*ref = e.ref

	switch c := e.command.(type) {
	case *Leave:
		if refusal == nil {
			delete(t.games, c.Game)
		}
	case *Watch:
		if e.ours && refusal != nil {
			return t.refusedToResume(c.Game, refusal)
		}
	}
	return !e.ours
}

// refusedToResume reports whether the game is lost, which the caller must hear.
func (t *transcript) refusedToResume(game string, refusal *Error) (lost bool) {
	if refusal.RetryMs == 0 {
		delete(t.games, game)
		return true
	}
	t.refused = append(t.refused, game)
	if t.retry == nil {
		t.retry = time.After(time.Duration(refusal.RetryMs) * time.Millisecond)
	}
	return false
}

func (t *transcript) retryNow() {
	refused := t.refused
	t.refused, t.retry = nil, nil
	for _, game := range refused {
		if t.games[game] != nil {
			t.followAgain(game)
		}
	}
}

// refNumber returns 0, which no exchange has, for a ref that is not ours.
func refNumber(ref string) int {
	number, _ := strconv.Atoi(ref)
	return number
}
