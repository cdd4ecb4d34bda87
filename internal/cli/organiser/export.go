package organiser

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/internal/atomicfile"
	"github.com/tictactoe/tictactoe/internal/cli/checksum"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// idFile names the tournament whose export a folder holds.
const idFile = "tournament-id.txt"

// exporter saves one tournament's games and standings in a folder. It replaces only
// an earlier export of the same tournament.
type exporter struct {
	server Server
	folder string // which must exist
	log    io.Writer
}

// prepare finds out before any game is played whether save would be refused. The id
// is that of a tournament to resume, or "" for a new one.
func (e exporter) prepare(ctx context.Context, id string) error {
	probe, err := atomicfile.NewDraft(e.path(idFile), 0o666)
	if err != nil {
		return err
	}
	probe.Discard()
	if id != "" && !e.has(idFile) && slices.ContainsFunc(tournament.Exports, e.has) {
		if err := e.adopt(ctx, id); err != nil {
			return err
		}
	}
	return e.checkOwner(id)
}

// adopt gives an idFile to an export without one, if it is what the server has
// now. Games that the server has pruned are neither compared nor ever replaced.
func (e exporter) adopt(ctx context.Context, id string) error {
	var report tournament.Report
	if err := e.server.Call(ctx, http.MethodGet, tournamentRoute(id), e.server.Token, nil, &report); err != nil {
		return err
	}
	present := slices.DeleteFunc(report.Exports(), func(name string) bool { return !e.has(name) })
	if len(present) == 0 {
		return nil
	}
	for _, name := range present {
		here, err := checksum.OfFile(e.path(name))
		if err != nil {
			return err
		}
		there := sha256.New()
		err = e.server.Download(ctx, tournamentRoute(id)+"/"+name, there)
		if err != nil || here != hex.EncodeToString(there.Sum(nil)) {
			return err
		}
	}
	return e.writeID(id)
}

// checkOwner refuses a folder with files that are not this tournament's.
func (e exporter) checkOwner(id string) error {
	text, err := os.ReadFile(e.path(idFile))
	owner := strings.TrimSpace(string(text))
	names := slices.Concat(tournament.Exports, e.psqFiles())
	taken := slices.IndexFunc(names, e.has)
	switch {
	case err == nil && (owner != id || id == ""):
		return fmt.Errorf("its %s says that it holds another tournament, %.64q; choose another folder, or empty this one", idFile, owner)
	case !errors.Is(err, fs.ErrNotExist):
		return err
	case taken >= 0:
		return fmt.Errorf("it has a %s that is not known to be this tournament's; choose another folder, or move the file", names[taken])
	}
	return nil
}

// save replaces no file until all are downloaded and synced. It leaves the files
// of games that the server has pruned as they are.
func (e exporter) save(ctx context.Context, report tournament.Report) error {
	if err := e.download(ctx, report); err != nil {
		return fmt.Errorf("cannot export to %s: %w\nTo export again, add --resume %s", e.folder, err, report.ID)
	}
	switch {
	case report.Pruned && (e.has("games.jsonl") || e.has("games.csv")):
		fmt.Fprintf(e.log, "The server has pruned this tournament's games, so those exported earlier to %s are kept as they were.\n", e.folder)
	case report.Pruned:
		fmt.Fprintln(e.log, "The server has pruned this tournament's games, so only its standings were exported.")
	}
	return nil
}

func (e exporter) download(ctx context.Context, report tournament.Report) error {
	var drafts []*atomicfile.Draft
	defer func() {
		for _, draft := range drafts {
			draft.Discard()
		}
	}()
	for _, name := range report.Exports() {
		more, err := e.draft(ctx, report.ID, name)
		drafts = append(drafts, more...)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	if err := e.checkOwner(report.ID); err != nil { // another tournament may have used the folder since prepare
		return err
	}
	if err := e.writeID(report.ID); err != nil { // first, so that an export cut short can be repeated
		return err
	}
	for _, draft := range drafts {
		if err := draft.Replace(); err != nil {
			return err
		}
	}
	return nil
}

// draft downloads one export. The caller must discard the drafts, even after an error.
func (e exporter) draft(ctx context.Context, id, name string) ([]*atomicfile.Draft, error) {
	draft, err := atomicfile.NewDraft(e.path(name), 0o666)
	if err != nil {
		return nil, err
	}
	err = errors.Join(e.server.Download(ctx, tournamentRoute(id)+"/"+name, draft), draft.Close())
	if err != nil || name != tournament.PSQArchive {
		return []*atomicfile.Draft{draft}, err
	}
	defer draft.Discard()
	return e.draftPSQ(draft.Name())
}

func (e exporter) writeID(id string) error {
	return atomicfile.WriteFile(e.path(idFile), []byte(id+"\n"), 0o666)
}

func (e exporter) path(name string) string {
	return filepath.Join(e.folder, name)
}

func (e exporter) has(name string) bool {
	_, err := os.Lstat(e.path(name))
	return err == nil
}

func tournamentRoute(id string) string {
	return "/v1/tournaments/" + url.PathEscape(id)
}
