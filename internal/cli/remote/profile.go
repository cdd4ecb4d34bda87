package remote

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/protocol"
)

// Profile is the players that this user has been at one server's address. There
// are several if it has had several databases. No token is ever overwritten or
// removed, since its database may come back.
//
//	tictactoe/SERVER/player-N/token    N counts from 1
//	tictactoe/SERVER/player-N/game-*   see [Player.SaveGame]
//	tictactoe/SERVER/alias-*           the path of a player from another address
//	tictactoe/SERVER/bot-NAME/         a profile of its own, for [Address.BotToken]
//	tictactoe/SERVER/organiser/        likewise, for [Address.OrganiserToken]
type Profile struct {
	address Address
	folder  string
	next    int // the N after those that Find has seen
}

// Player is one token, and the folder that it is kept in.
type Player struct {
	Token  string
	folder string
}

var (
	// ErrUnknownTokens means that there are tokens, but the server knows none.
	ErrUnknownTokens = errors.New("the server knows none of your tokens")

	// ErrConcurrentSignUp means that another process kept a token first.
	ErrConcurrentSignUp = errors.New("another token was kept first")
)

// ConfigDir returns the folder in which the commands keep their files.
func ConfigDir() (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is nowhere to keep your token: %w", err)
	}
	return filepath.Join(config, "tictactoe"), nil
}

// OpenProfile returns the profile for a server. It writes nothing.
func OpenProfile(a Address) (*Profile, error) {
	config, err := ConfigDir()
	return &Profile{address: a, folder: filepath.Join(config, a.folderName()), next: 1}, err
}

// Find returns the player whom the server knows, or nil if there is none. Of
// several, it prefers one who is in the address's game.
func (p *Profile) Find(ctx context.Context) (found *Player, welcome protocol.Welcome, err error) {
	players, err := p.players()
	if err != nil {
		return nil, welcome, fmt.Errorf("cannot read your token: %w", err)
	}
	for _, player := range players {
		me, err := p.address.Me(ctx, player.Token)
		switch {
		case CodeOf(err) == protocol.Unauthorized:
		case err != nil:
			return nil, welcome, err
		case me.Player == nil:
		case p.address.Game == "" || slices.Contains(me.Games, p.address.Game):
			return player, me, nil
		case found == nil:
			found, welcome = player, me
		}
	}
	if found == nil && len(players) > 0 {
		return nil, welcome, ErrUnknownTokens
	}
	return found, welcome, nil
}

// players lists the address's own, newest first, and then its aliases.
func (p *Profile) players() (players []*Player, err error) {
	entries, err := os.ReadDir(p.folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var folders []string
	for _, entry := range slices.Backward(entries) {
		path := filepath.Join(p.folder, entry.Name())
		switch kind, number, _ := strings.Cut(entry.Name(), "-"); kind {
		case "player":
			n, _ := strconv.Atoi(number)
			folders, p.next = append(folders, path), max(p.next, n+1)
		case "alias":
			target, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			folders = append(folders, filepath.Join(p.folder, string(target)))
		}
	}
	for _, folder := range folders {
		token, err := os.ReadFile(filepath.Join(folder, "token"))
		if err == nil {
			players = append(players, &Player{Token: strings.TrimSpace(string(token)), folder: folder})
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return players, nil
}

// Add keeps a new token, unless one has been kept since the last Find: that is
// [ErrConcurrentSignUp].
func (p *Profile) Add(token string) (*Player, error) {
	folder := filepath.Join(p.folder, fmt.Sprintf("player-%03d", p.next))
	err := createFolderWith(folder, "token", token)
	switch {
	case errors.Is(err, fs.ErrExist):
		return nil, ErrConcurrentSignUp
	case err != nil:
		return nil, fmt.Errorf("cannot keep your token: %w", err)
	}
	return &Player{Token: token, folder: folder}, nil
}

// Alias lets the player be found at another address of their server. It works
// one way, so a server cannot get another's tokens by claiming its address.
func (p *Player) Alias(other Address) error {
	server := filepath.Dir(p.folder)
	if other.folderName() == filepath.Base(server) {
		return nil
	}
	target := filepath.Join("..", filepath.Base(server), filepath.Base(p.folder))
	return ReplaceFile(filepath.Join(server, "..", other.folderName(), "alias-"+digest(target)), target)
}

func (a Address) folderName() string {
	return url.QueryEscape(a.canonical())
}
