package app

import (
	"context"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"time"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/server/address"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/rules"
	"github.com/tictactoe/tictactoe/webclient"
)

// Organiser is the player as whom a command makes tournaments on a server of its
// own. The name is reserved, so only [Running.Enrol] gives a token for it.
const Organiser = "house-organiser"

// Interface is one address of a network interface that is up.
type Interface = address.Interface

// Config says what to serve, and where. Listener, Database and Log are required.
type Config struct {
	Listener        net.Listener
	MetricsListener net.Listener // if set, has /metrics and /dashboard instead of Listener, and pprof
	Database        string       // the path of an SQLite file, or a postgres:// URL
	NATS            string       // if set, the server is a node of a cluster
	Log             *slog.Logger
	Limits          Limits
	NoChat          bool
	Keep            time.Duration   // how long unrated games outlast their end; 0 for ever
	LadderBoards    []rules.Variant // with none, there is no ladder

	PublicURL      *url.URL       // the address that people use, if a proxy hides it
	AllowedOrigins []string       // other sites whose pages may use the API, as scheme://host[:port]
	TrustedProxies []netip.Prefix // whose X-Forwarded-For is believed

	// Interfaces lists this machine's addresses. If nil, the system is asked.
	Interfaces func() []Interface

	// Ready, if set, is called once the server is serving. It must not wait.
	Ready func(Running)
}

// Running is what a server offers the program that it runs in.
type Running struct {
	Lobby webclient.Invitation

	// Enrol returns a token for the bot of this name, whoever had the name before.
	Enrol func(ctx context.Context, name string) (token string, err error)

	// TournamentShown returns when a tournament's page was last asked for.
	TournamentShown func() time.Time
}

// Limits bounds what clients can ask for. A zero field is no bound.
type Limits struct {
	hub.Limits
	Tournaments           tournament.Limits
	Connections           int
	ConnectionsPerAddress int
	PlayersPerAddress     int // new ones, and codes for other devices, a minute
	GuessesPerAddress     int // wrong codes, a minute
}

// DefaultLimits leave one address enough for a school behind it.
func DefaultLimits() Limits {
	return Limits{
		Limits: hub.Limits{
			CommandsPerSecond: 50,
			CommandBurst:      200,
			Followed:          200,
			Unfinished:        100,
			CreatedPerMinute:  120,
			ChatPerSecond:     1,
			ChatBurst:         5,
			BetweenHouse:      500,
		},
		Tournaments:           tournament.DefaultLimits(),
		Connections:           50_000,
		ConnectionsPerAddress: 2_000,
		PlayersPerAddress:     1_000,
		GuessesPerAddress:     10,
	}
}
