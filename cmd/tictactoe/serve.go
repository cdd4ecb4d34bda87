package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/tictactoe/tictactoe/internal/cli/console"
	"github.com/tictactoe/tictactoe/internal/cli/serve"
	"github.com/tictactoe/tictactoe/internal/server/app"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/rules"
)

const defaultAddr = ":8080"

type serveCommand struct {
	Addr        listenAddress `env:"ADDR" default:"${addr}" help:"Where to listen. Port 0 picks a free one."`
	DB          string        `env:"DB" name:"db" default:"tictactoe.db" help:"The SQLite file, or postgres:// URL, that holds players and games."`
	NATS        string        `env:"NATS" name:"nats" placeholder:"URL" help:"Join the cluster of servers that share this NATS and the PostgreSQL of --db."`
	MetricsAddr listenAddress `env:"METRICS_ADDR" placeholder:"ADDR" help:"Move /metrics and /dashboard to this address, and add pprof there."`
	LogFormat   string        `env:"LOG_FORMAT" default:"text" enum:"text,json" help:"text or json."`
	LogLevel    slog.Level    `env:"LOG_LEVEL" default:"info" help:"debug, info, warn or error."`

	LadderBoard []string `env:"LADDER_BOARD" placeholder:"10x10-5" help:"A board of the bots' ladder, by its width, height and line length or rule; or none. Give it once for each. By default 3x3-3, 10x10-5 and 15x15-freestyle."`

	NoChat bool `env:"NO_CHAT" group:"On a public server" help:"Turn chat off."`
	Keep   age  `env:"KEEP" group:"On a public server" placeholder:"DURATION" help:"Delete unrated games this long after they end, as in 30d or 12h. By default all are kept."`

	PublicURL    webAddress   `env:"PUBLIC_URL" group:"Behind a proxy or a tunnel" placeholder:"URL" help:"The address that people open, with any path."`
	TrustedProxy []network    `env:"TRUSTED_PROXY" group:"Behind a proxy or a tunnel" placeholder:"CIDR" help:"Believe X-Forwarded-For from these addresses."`
	AllowOrigin  []webAddress `env:"ALLOW_ORIGIN" group:"Behind a proxy or a tunnel" placeholder:"URL" help:"Let pages of these sites use the API and the socket."`

	MaxConnections           count `env:"MAX_CONNECTIONS" group:"Limits" default:"${connections}" help:"WebSockets on the whole server."`
	MaxConnectionsPerAddress count `env:"MAX_CONNECTIONS_PER_ADDRESS" group:"Limits" default:"${perAddress}" help:"WebSockets from one address."`
	MaxPlayersPerAddress     count `env:"MAX_PLAYERS_PER_ADDRESS" group:"Limits" default:"${players}" help:"New players a minute from one address."`
	MaxBotGames              count `env:"MAX_BOT_GAMES" group:"Limits" default:"${botGames}" help:"Games between two house bots at once."`
	NoLimits                 bool  `env:"NO_LIMITS" group:"Limits" help:"Lift every rate and count, for benchmarks."`

	ladderBoards []rules.Variant
}

func serveDefaults() kong.Vars {
	limits := app.DefaultLimits()
	return kong.Vars{
		"addr":        defaultAddr,
		"connections": strconv.Itoa(limits.Connections),
		"perAddress":  strconv.Itoa(limits.ConnectionsPerAddress),
		"players":     strconv.Itoa(limits.PlayersPerAddress),
		"botGames":    strconv.Itoa(limits.BetweenHouse),
	}
}

func (f *serveCommand) Validate() error {
	if f.NATS != "" && !store.IsPostgres(f.DB) {
		return errors.New("--nats needs --db postgres://…, since nodes cannot share an SQLite file")
	}
	return f.readLadderBoards()
}

func (f *serveCommand) readLadderBoards() error {
	names := strings.Fields(strings.Join(f.LadderBoard, " "))
	if len(names) == 0 {
		names = []string{"3x3-3", "10x10-5", "15x15-freestyle"}
	}
	if slices.Equal(names, []string{"none"}) {
		return nil
	}
	for _, name := range names {
		board, err := rules.ParseVariant(name)
		if err != nil {
			return fmt.Errorf("--ladder-board: %w", err)
		}
		if !slices.Contains(f.ladderBoards, board) {
			f.ladderBoards = append(f.ladderBoards, board)
		}
	}
	return nil
}

func (f *serveCommand) Run(ctx context.Context, c console.Streams) error {
	config := app.Config{Database: f.DB, NATS: f.NATS, Log: f.logger(c.Err), Limits: f.limits(), PublicURL: f.PublicURL.url}
	config.NoChat, config.Keep, config.LadderBoards = f.NoChat, time.Duration(f.Keep), f.ladderBoards
	for _, proxy := range f.TrustedProxy {
		config.TrustedProxies = append(config.TrustedProxies, netip.Prefix(proxy))
	}
	for _, site := range f.AllowOrigin {
		if site.url != nil {
			config.AllowedOrigins = append(config.AllowedOrigins, site.url.Scheme+"://"+site.url.Host)
		}
	}
	return serve.Run(ctx, config, string(cmp.Or(f.Addr, defaultAddr)), string(f.MetricsAddr), c.Out)
}

func (f *serveCommand) logger(out io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: f.LogLevel}
	if f.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(out, options))
	}
	return slog.New(slog.NewTextHandler(out, options))
}

func (f *serveCommand) limits() app.Limits {
	if f.NoLimits {
		return app.Limits{}
	}
	limits := app.DefaultLimits()
	limits.Connections = int(f.MaxConnections)
	limits.ConnectionsPerAddress = int(f.MaxConnectionsPerAddress)
	limits.PlayersPerAddress = int(f.MaxPlayersPerAddress)
	limits.BetweenHouse = int(f.MaxBotGames)
	return limits
}
