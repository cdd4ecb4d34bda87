package httpapi

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/tictactoe/tictactoe/internal/server/backend"
	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/respond"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

const (
	maxKeyBytes = 200

	// maxTournamentBytes has room for the largest book, with its quotes and line ends escaped.
	maxTournamentBytes = 2 << 20
)

// tournamentList is the body of GET /v1/tournaments.
type tournamentList struct {
	Tournaments []tournament.Report `json:"tournaments"`
	Next        string              `json:"next,omitempty"`
}

func (a *api) createTournament(w http.ResponseWriter, r *http.Request) error {
	maker, err := a.Auth.Require(w, r, playersOnly)
	if err != nil {
		return err
	}
	var body struct {
		tournament.Settings
		Rule     json.RawMessage `json:"rule"` // in place of the settings', so that a wrong one can be named
		Key      string          `json:"key"`
		Openings *string         `json:"openings"`
	}
	if err := readJSONUpTo(maxTournamentBytes, w, r, &body, `{"entrants": ["easy", "hard"], "games": 20}`); err != nil {
		return err
	}
	if body.Rule != nil && json.Unmarshal(body.Rule, &body.Settings.Rule) != nil {
		return protocol.BadRequest.Errorf(`"rule" must be "freestyle" or "exact", or be left out.`)
	}
	if len(body.Key) > maxKeyBytes || strings.ContainsRune(body.Key, 0) {
		return protocol.BadRequest.Errorf(`"key" must be text of at most %d bytes.`, maxKeyBytes)
	}
	report, err := a.Director.Create(r.Context(), maker.ID, body.Key, body.Settings, body.Openings)
	if err == nil {
		w.Header().Set("Location", a.Public.BasePath()+"v1/tournaments/"+report.ID)
		err = a.sendReport(w, http.StatusCreated, report)
	}
	return err
}

// sendReport is like writeJSON, but counts the memory that a slow reader holds.
func (a *api) sendReport(w http.ResponseWriter, status int, report tournament.Report) error {
	encoded, err := encodeJSON(report, nil)
	if err == nil {
		w.Header().Set("Content-Type", "application/json")
		a.Senders.Send(w, status, encoded)
	}
	return err
}

// controlTournament serves a player's request to change a tournament.
func (a *api) controlTournament(action func(ctx context.Context, player, id string) (tournament.Report, error)) respond.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		player, err := a.Auth.Require(w, r, playersOnly)
		if err != nil {
			return err
		}
		report, err := action(r.Context(), player.ID, r.PathValue("id"))
		if err == nil {
			err = a.sendReport(w, http.StatusOK, report)
		}
		return err
	}
}

// changeEntrant serves a request about the entrant that its body names, or else about its sender.
func (a *api) changeEntrant(action func(ctx context.Context, player, id, entrant string) (tournament.Report, error)) respond.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		return a.controlTournament(func(ctx context.Context, player, id string) (tournament.Report, error) {
			var body struct {
				Entrant string `json:"entrant"`
			}
			if r.ContentLength != 0 {
				if err := readJSON(w, r, &body, `{"entrant": "my-bot"}`); err != nil {
					return tournament.Report{}, err
				}
			}
			return action(ctx, player, id, body.Entrant)
		})(w, r)
	}
}

func (a *api) getTournament(w http.ResponseWriter, r *http.Request) error {
	id := r.PathValue("id")
	revision, err := a.Revision(r.Context(), id)
	if err != nil {
		return err
	}
	return a.sendSharedJSON(w, r, revision.Key("report "+id), func(ctx context.Context) (any, error) { return a.Director.Report(ctx, id) })
}

func (a *api) listLeadingGames(w http.ResponseWriter, r *http.Request, id string) error {
	revision, err := a.Revision(r.Context(), id)
	if err != nil {
		return err
	}
	return a.sendShared(w, r, "application/json", revision.Key("leading games "+id), func() (body, error) {
		report, err := a.Report(r.Context(), id)
		if err != nil {
			return nil, err
		}
		return priority.Build(r.Context(), a.Builders, func() (body, error) { return encodeJSON(a.LeadingGames(r.Context(), report.Report)) })
	})
}

func (a *api) listTournaments(w http.ResponseWriter, r *http.Request) error {
	limit, err := backend.PageSize(r)
	if err != nil {
		return err
	}
	from := r.URL.Query().Get("next")
	return a.sendSharedJSON(w, r, share.Key{Name: fmt.Sprintf("tournaments %d %s", limit, from)}, func(ctx context.Context) (any, error) {
		page, next, err := a.Store.ListTournaments(ctx, from, limit)
		return tournamentList{append([]tournament.Report{}, page...), next}, err
	})
}
