package account

import (
	"regexp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/protocol"
)

// HousePrefix begins names that only the server's own bots have ever had.
const HousePrefix = "house-"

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
	return strings.HasPrefix(name, HousePrefix) || slices.Contains(bots.HouseNames(), name)
}

// HouseBot returns the server's own bot of a name. Its id is the same in every database.
func HouseBot(name string) protocol.Player {
	return protocol.Player{ID: uuid.NewSHA1(uuid.Nil, []byte("house bot "+name)).String(), Name: name, Bot: true}
}

// DeletedName returns what replaces a deleted player's name. A bot's is unique, and
// not one that a client can take.
func DeletedName(p protocol.Player) string {
	if p.Bot {
		return "Deleted bot " + p.ID[:8]
	}
	return "Deleted player"
}
