package director

import (
	"context"
	"log/slog"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Store keeps tournaments and their games. Its methods may be called concurrently.
type Store interface {
	LoadGame(ctx context.Context, id string) (game.Game, error)
	SaveGames(ctx context.Context, changes ...game.Change) error
	Bot(ctx context.Context, name string) (protocol.Player, error)

	CreateTournament(ctx context.Context, report tournament.Report, key string, book [][]rules.Cell) error
	TournamentBook(ctx context.Context, id string) ([][]rules.Cell, error)
	WithdrawEntrant(ctx context.Context, id string, entrant int) error
	SaveTournament(ctx context.Context, id string, status tournament.Status, results tournament.Results) error
	ChangeTournamentStatus(ctx context.Context, id string, from, to tournament.Status, results tournament.Results) error
	MarkTournamentStopped(ctx context.Context, id string) error // if it is running; its results stay

	// These return [tournament.ErrNotFound] or [tournament.ErrDamaged].
	Tournament(ctx context.Context, id string) (tournament.Report, error)
	TournamentSummary(ctx context.Context, id string) (tournament.Report, error) // with its results up to the standings
	TournamentByKey(ctx context.Context, maker, key string) (tournament.Report, error)

	Roster(ctx context.Context, id string) ([]tournament.Entrant, error)

	// ChangeEntry stores the state that decide gives a player, or returns its refusal.
	ChangeEntry(ctx context.Context, id, player string, decide func(tournament.Entry) (tournament.EntrantState, error)) error

	CountWaitingTournaments(ctx context.Context, maker string) (int, error)
	RunningTournaments(ctx context.Context) ([]tournament.Ref, error)
	GamesInPlay(ctx context.Context, id string) (games []string, err error)

	// Stale results are those that an earlier release counted.
	StaleTournaments(ctx context.Context) ([]string, error)
	ReplaceStaleResults(ctx context.Context, id string, results tournament.Results) error

	// GamesBySlot returns games from a slot on, other than those cancelled. If any
	// is damaged, it returns the rest and [tournament.ErrDamaged].
	GamesBySlot(ctx context.Context, id string, from, limit int) ([]game.Game, error)
}

// Hub is where the games are played.
type Hub interface {
	Begin(game game.Game) error
	Cancel(game string) error
	ConnectedBots(ctx context.Context) (bots []protocol.Player, all bool)
	AnyPresent(ctx context.Context, players []string) bool
}

// Config is what a director is built from.
type Config struct {
	Store  Store
	Hub    Hub
	Limits tournament.Limits
	Log    *slog.Logger

	// Organiser is the player through whom a command runs a server of its own. No
	// limit applies to them. Their tournaments wait to be resumed after a crash, since
	// the engines ended with the server.
	Organiser string

	HouseBots map[string]bool // whether each searches, and so needs a core
	Cores     int             // for searching
	WithCore  func(ctx context.Context, think func()) bool

	Counted func(running int) // is called when the number changes

	Cluster Cluster // by default, SingleNode
}
