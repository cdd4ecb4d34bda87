package account

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/protocol"
)

var botName = regexp.MustCompile(`^[a-z0-9_-]{1,32}$`)

// CheckBotName refuses a name that no client's bot may have.
func CheckBotName(name string) error {
	switch {
	case !botName.MatchString(name):
		return protocol.BadRequest.Errorf("A bot's name can have only a to z, 0 to 9, _ and -, and at most 32 of them.")
	case isHouseName(name):
		return protocol.NameTaken.Errorf("The name %q is kept for the server's own bots. Choose another.", name)
	}
	return nil
}

func isHouseName(name string) bool {
	return strings.HasPrefix(name, "house-") || slices.Contains(bots.HouseNames(), name)
}
