package respond

import (
	"container/list"
	"net/http"
	"strconv"
	"sync"
	"time"
)

// maxSendingBytes bounds the memory of the responses that clients have yet to read.
const maxSendingBytes = 32 << 20

// Senders counts that memory. Past the bound, the response that began first is cut
// off: refusing the newest would let slow readers lock everyone out. The zero
// value is ready to use.
type Senders struct {
	mu      sync.Mutex
	sending list.List     // of *sender, the oldest first
	users   map[*byte]int // of each part, which counts once however many send it
	bytes   int
}

type sender struct {
	response *http.ResponseController
	own      int // bytes that no other sender holds
	parts    [][]byte
	element  *list.Element // nil once it is no longer counted
}

// Send writes a response whose body is the parts, which others may be sending too.
func (s *Senders) Send(w http.ResponseWriter, status int, parts ...[]byte) {
	defer s.Hold(w, 0, parts...)()
	length := 0
	for _, part := range parts {
		length += len(part)
	}
	w.Header().Set("Content-Length", strconv.Itoa(length))
	w.WriteHeader(status)
	for _, part := range parts {
		_, _ = w.Write(part) // it fails only if the client has gone
	}
}

// Hold counts own bytes and the parts against a response, until release is called.
func (s *Senders) Hold(w http.ResponseWriter, own int, parts ...[]byte) (release func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.users == nil {
		s.users = map[*byte]int{}
	}
	added := &sender{response: http.NewResponseController(w), own: own, parts: parts}
	added.element = s.sending.PushBack(added)
	s.count(added, +1)
	for s.bytes > maxSendingBytes && s.sending.Len() > 1 {
		oldest := s.sending.Front().Value.(*sender)
		s.remove(oldest)
		_ = oldest.response.SetWriteDeadline(time.Now()) // it fails only if the client has gone
	}
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.remove(added)
	}
}

func (s *Senders) remove(sender *sender) {
	if sender.element != nil {
		s.sending.Remove(sender.element)
		sender.element = nil
		s.count(sender, -1)
	}
}

// count adds a sender's memory if change is +1, and takes it away if it is -1.
func (s *Senders) count(sender *sender, change int) {
	s.bytes += change * sender.own
	for _, part := range sender.parts {
		if len(part) == 0 {
			continue
		}
		before := s.users[&part[0]]
		s.users[&part[0]] = before + change
		if before == 0 || before+change == 0 {
			s.bytes += change * len(part)
		}
		if before+change == 0 {
			delete(s.users, &part[0])
		}
	}
}
