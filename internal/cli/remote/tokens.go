package remote

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"

	"github.com/tictactoe/tictactoe/protocol"
)

// BotToken returns the token of a bot: TICTACTOE_TOKEN if it is that bot's, or
// else the one kept for it. Failing both, it registers the bot and keeps its token.
func (a Address) BotToken(ctx context.Context, name string) (string, error) {
	token, err := a.botTokenInEnvironment(ctx, name)
	if token != "" || err != nil {
		return token, err
	}
	return a.roleToken(ctx, "bot-"+url.QueryEscape(name), name, true)
}

// OrganiserToken returns the token with which this user makes tournaments:
// TICTACTOE_TOKEN, or else one that is kept for the purpose.
func (a Address) OrganiserToken(ctx context.Context) (string, error) {
	if token := os.Getenv("TICTACTOE_TOKEN"); token != "" {
		return token, nil
	}
	return a.roleToken(ctx, "organiser", "Organiser", false)
}

// roleToken finds or registers a player, in a profile apart from the user's own.
func (a Address) roleToken(ctx context.Context, folder, name string, bot bool) (string, error) {
	profile, err := OpenProfile(Address{Server: a.Server})
	if err != nil {
		return "", err
	}
	profile.folder = filepath.Join(profile.folder, folder)
	kept, _, err := profile.Find(ctx)
	switch {
	case kept != nil:
		return kept.Token, nil
	case err != nil && !errors.Is(err, ErrUnknownTokens):
		return "", err
	}

	made, _, err := profile.Register(ctx, map[string]any{"name": name, "bot": bot})
	if err != nil {
		return "", fmt.Errorf("cannot register %q: %w", name, err)
	}
	return made.Token, nil
}

func (a Address) botTokenInEnvironment(ctx context.Context, name string) (string, error) {
	token := os.Getenv("TICTACTOE_TOKEN")
	if token == "" {
		return "", nil
	}
	me, err := a.Me(ctx, token)
	if CodeOf(err) == protocol.Unauthorized {
		return "", nil
	}
	if err != nil || me.Player == nil || !me.Player.Bot || me.Player.Name != name {
		return "", err
	}
	return token, nil
}

// Register makes a player, or redeems a link code, and keeps the token. The request
// is the body of POST /v1/players.
func (p *Profile) Register(ctx context.Context, request map[string]any) (*Player, protocol.Welcome, error) {
	var made struct {
		protocol.Welcome
		Token string
	}
	if err := p.address.Call(ctx, http.MethodPost, "/v1/players", "", request, &made); err != nil {
		return nil, made.Welcome, err
	}
	player, err := p.Add(made.Token)
	return player, made.Welcome, err
}
