package terminal

import (
	"slices"

	"github.com/tictactoe/tictactoe/protocol"
)

func (s *session) showChat(line protocol.ChatLine) {
	s.lastChat = line.ID
	s.screen.say("%s says: %s", line.From.Name, line.Text)
	if line.Undelivered && line.From.ID == s.me {
		s.screen.say("Not delivered yet: your opponent is away.")
	}
}

// showHistory leaves out the lines that have been shown.
func (s *session) showHistory(lines []protocol.ChatLine) {
	last := slices.IndexFunc(lines, func(line protocol.ChatLine) bool { return line.ID == s.lastChat })
	for _, line := range lines[last+1:] {
		s.showChat(line)
	}
}
