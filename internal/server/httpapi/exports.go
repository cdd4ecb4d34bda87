package httpapi

import (
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

const (
	exportTimeout = 10 * time.Minute
	exportBytes   = 256 << 10 // about the memory that an export holds while it is read
)

var exportTypes = map[string]string{
	".jsonl": "application/jsonl",
	".csv":   "text/csv; charset=utf-8",
	".sgf":   "application/x-go-sgf",
	".zip":   "application/zip",
}

func (a *api) getExport(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("export")
	if !slices.Contains(tournament.Exports, name) {
		return protocol.NotFound.Errorf("A tournament exports %s.", strings.Join(tournament.Exports, ", "))
	}
	report, err := a.exportable(r, name)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", exportTypes[path.Ext(name)])
	w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(exportTimeout))
	defer a.Senders.Hold(w, exportBytes)()
	err = a.Director.Export(r.Context(), w, report, name)
	if err == nil {
		_, err = a.exportable(r, name) // pruning may have begun meanwhile
	}
	if err != nil {
		panic(http.ErrAbortHandler) // so that half a file is not taken for a whole one
	}
	return nil
}

// exportable returns a request's tournament, if it still has the export.
func (a *api) exportable(r *http.Request, name string) (tournament.Report, error) {
	report, err := a.Store.TournamentSummary(r.Context(), r.PathValue("id"))
	if err == nil && !slices.Contains(report.Exports(), name) {
		err = protocol.NotFound.Errorf("This server no longer keeps this tournament's games, only its standings.")
	}
	return report, tournament.ToRefusal(err)
}
