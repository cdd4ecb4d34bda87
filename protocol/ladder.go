package protocol

import (
	"net/http"
	"regexp"
	"strings"

	"github.com/tictactoe/tictactoe/rules"
)

const (
	// LadderHeader in a socket's handshake puts a bot on the server's ladder for as long
	// as that socket is open. Its value is the bot's version.
	LadderHeader = "Tictactoe-Ladder"

	// LadderBoardsHeader lists the boards that the bot can play, as in "3x3-3, 10x10-5".
	LadderBoardsHeader = "Tictactoe-Ladder-Boards"

	// LadderTournament is the Tournament of the ladder's games and challenges.
	LadderTournament = "ladder"
)

var ladderVersion = regexp.MustCompile(`^[\w.+-]{1,32}$`)

// Ladder is a bot's entry on a server's ladder, which keeps challenging it to games.
type Ladder struct {
	// Version tells this program from the bot's others, each of which has its own rating.
	// It is 1 to 32 letters, digits and any of "._+-".
	Version string

	// Boards are those that the bot can play. With none, it plays all of the ladder's.
	Boards []rules.Variant
}

// Validate returns a [BadRequest] for a version that is not allowed.
func (l Ladder) Validate() error {
	if !ladderVersion.MatchString(l.Version) {
		return BadRequest.Errorf("A version is 1 to 32 letters, digits and any of . _ + -, which %.40q is not.", l.Version)
	}
	return nil
}

// ReadLadder returns the entry in a handshake, or nil if it has none. Any error is a [BadRequest].
func ReadLadder(header http.Header) (*Ladder, error) {
	if header.Values(LadderHeader) == nil {
		return nil, nil
	}
	l := &Ladder{Version: header.Get(LadderHeader)}
	for name := range strings.FieldsSeq(strings.ReplaceAll(strings.Join(header.Values(LadderBoardsHeader), " "), ",", " ")) {
		board, err := rules.ParseVariant(name)
		if err != nil {
			return nil, BadRequest.Errorf("The bot's list of boards is wrong: %v.", err)
		}
		l.Boards = append(l.Boards, board)
	}
	return l, l.Validate()
}

func (l Ladder) addTo(header http.Header) {
	header.Set(LadderHeader, l.Version)
	for _, board := range l.Boards {
		header.Add(LadderBoardsHeader, board.Name())
	}
}
