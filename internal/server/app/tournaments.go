package app

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/server/metrics"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/internal/tournament/director"
	"github.com/tictactoe/tictactoe/protocol"
)

// Organiser is the player as whom a command makes tournaments on a server of its
// own. The name is reserved, so only [Running.Enrol] gives a token for it.
const Organiser = "house-organiser"

const (
	maxKeyBytes = 200
	exportTime  = 10 * time.Minute
	exportBytes = 256 << 10 // about what one holds while its reader reads

	// tournamentLag is how far the games shown with a tournament may be behind. Its
	// report never is.
	tournamentLag = 500 * time.Millisecond
)

// tournamentList is the body of GET /v1/tournaments.
type tournamentList struct {
	Tournaments []tournament.Report `json:"tournaments"`
	Next        string              `json:"next,omitempty"`
}

// observer tells the metrics of everything, and the director of what it awaits.
type observer struct {
	*metrics.Metrics
	server *server
}

func (o observer) Ended(g game.Game) {
	o.Metrics.Ended(g)
	o.server.director.Ended(g)
}

func (s *server) directorConfig(ctx context.Context) (director.Config, error) {
	organiser, err := s.store.HouseBot(ctx, Organiser)
	house := map[string]bool{}
	for _, bot := range s.houseBots {
		house[bot.Player.Name] = !slices.Contains(instantBots, bot.Player.Name)
	}
	return director.Config{
		Store: s.store, Limits: s.Limits.Tournaments, Log: s.Log, Organiser: organiser.ID,
		HouseBots: house, Cores: int(s.thinkers.size), WithCore: s.thinkers.withCore,
		Counted: s.moderation.counting(&s.moderation.tournaments, s.metrics.Tournaments),
	}, err
}

func (s *server) startTournament(w http.ResponseWriter, r *http.Request) error {
	maker, err := s.requirePlayer(w, r)
	if err != nil {
		return err
	}
	var body struct {
		tournament.Settings
		Key string `json:"key"`
	}
	if err := readJSON(w, r, &body, `{"entrants": ["easy", "hard"], "games": 20}`); err != nil {
		return err
	}
	if len(body.Key) > maxKeyBytes || strings.ContainsRune(body.Key, 0) {
		return protocol.BadRequest.Errorf(`"key" must be text of at most %d bytes.`, maxKeyBytes)
	}
	report, err := s.director.Start(r.Context(), maker.ID, body.Key, body.Settings)
	if err == nil {
		w.Header().Set("Location", s.basePath()+"v1/tournaments/"+report.ID)
		err = s.sendReport(w, http.StatusCreated, report)
	}
	return err
}

// sendReport is like writeJSON, but counts the memory that a slow reader holds.
func (s *server) sendReport(w http.ResponseWriter, status int, report tournament.Report) error {
	encoded, err := encodeJSON(report, nil)
	if err == nil {
		w.Header().Set("Content-Type", "application/json")
		s.views.senders.send(w, status, encoded)
	}
	return err
}

// steerTournament serves one of the maker's orders.
func (s *server) steerTournament(order func(ctx context.Context, player, id string) (tournament.Report, error)) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		player, err := s.requirePlayer(w, r)
		if err != nil {
			return err
		}
		report, err := order(r.Context(), player.ID, r.PathValue("id"))
		if err == nil {
			err = s.sendReport(w, http.StatusOK, report)
		}
		return err
	}
}

// revision says whether what was built from a tournament is still current.
type revision store.TournamentRevision

func (r revision) Size() int { return len(r.Maker) }

// key returns that of a value which is built again when the tournament changes.
func (r revision) key(name string) share.Key {
	return share.Key{Name: name, Version: r.Number, MaxAge: tournamentLag}
}

// tournamentRevision asks the store, so that it sees other nodes' and the operator's changes.
func (s *server) tournamentRevision(ctx context.Context, id string) (revision, error) {
	return s.views.revisions.Get(ctx, share.Key{Name: id}, func() (revision, error) {
		found, err := s.store.TournamentRevision(ctx, id)
		return revision(found), tournament.ToRefusal(err)
	})
}

func (s *server) getTournament(w http.ResponseWriter, r *http.Request) error {
	id := r.PathValue("id")
	revision, err := s.tournamentRevision(r.Context(), id)
	if err != nil {
		return err
	}
	return s.sendSharedJSON(w, r, revision.key("report "+id), func(ctx context.Context) (any, error) { return s.director.Report(ctx, id) })
}

func (s *server) listTournaments(w http.ResponseWriter, r *http.Request) error {
	limit, err := pageSize(r)
	if err != nil {
		return err
	}
	from := r.URL.Query().Get("next")
	return s.sendSharedJSON(w, r, share.Key{Name: fmt.Sprintf("tournaments %d %s", limit, from)}, func(ctx context.Context) (any, error) {
		page, next, err := s.store.ListTournaments(ctx, from, limit)
		return tournamentList{append([]tournament.Report{}, page...), next}, err
	})
}

func (s *server) exportTournament(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("export")
	if !slices.Contains(tournament.Exports, name) {
		return protocol.NotFound.Errorf("A tournament exports %s.", strings.Join(tournament.Exports, ", "))
	}
	report, err := s.exportable(r, name)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/jsonl")
	if strings.HasSuffix(name, ".csv") {
		w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	}
	w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(exportTime))
	defer s.views.senders.hold(w, exportBytes)()
	if err = s.director.Export(r.Context(), w, report, name); err == nil {
		_, err = s.exportable(r, name) // pruning may have begun meanwhile
	}
	if err != nil {
		panic(http.ErrAbortHandler) // so that half a file does not pass for a whole one
	}
	return nil
}

// exportable returns a request's tournament, if it still has the export.
func (s *server) exportable(r *http.Request, name string) (tournament.Report, error) {
	report, err := s.store.TournamentSummary(r.Context(), r.PathValue("id"))
	if err == nil && !slices.Contains(report.Exports(), name) {
		err = protocol.NotFound.Errorf("This server no longer keeps this tournament's games, only its standings.")
	}
	return report, tournament.ToRefusal(err)
}
