package store

import (
	"context"
	"database/sql"
	"os"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed/pgtest"
	"github.com/tictactoe/tictactoe/internal/store/transfer"
)

// newTransfer returns a source with two players and a game, and a target that a
// server has started on. Each has then had some SQL run in it.
func newTransfer(t *testing.T, inSource, inTarget string) (path, url string) {
	t.Parallel()
	path, url = newPath(t), pgtest.Database(t)
	source, stop := run(t, path)
	must(0, saveGames(t.Context(), source, newMatch(t, source, "g", small, newPerson(t, source, "North"), newPerson(t, source, "South"))))
	must(source.db.Writer.Exec(inSource))
	stop()
	target, stop := run(t, url)
	must(target.HouseBot(t.Context(), "random"))
	stop()
	must(0, pgtest.Execute(url, inTarget))
	return path, url
}

// onInsert is a trigger on the target's games.
func onInsert(body string) string {
	return `CREATE FUNCTION meddle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN ` + body + `; END';
		CREATE TRIGGER meddle BEFORE INSERT ON games FOR EACH ROW EXECUTE FUNCTION meddle()`
}

func TestATransferThatCannotBeWholeChangesNothing(t *testing.T) {
	t.Parallel()
	for reason, c := range map[string]struct{ inSource, inTarget string }{
		"no place for notes.text":             {inSource: `CREATE TABLE notes (text TEXT)`},
		"no place for players.motto":          {inSource: `ALTER TABLE players ADD motto TEXT`},
		"already holds players":               {inTarget: `UPDATE players SET bot = FALSE`},
		"already holds tokens":                {inTarget: `INSERT INTO tokens (hash, player, created_at) SELECT 'hash', id, 0 FROM players`},
		"verification: row 1 differs in seed": {inTarget: onInsert(`NEW.seed = 1; RETURN NEW`)},
		"verification: row 1 differs in bot":  {inSource: `UPDATE players SET bot = 2`},
		"verification: only one":              {inTarget: onInsert(`RETURN NULL`)},
	} {
		t.Run(reason, func(t *testing.T) {
			path, url := newTransfer(t, c.inSource, c.inTarget)
			before := contents(url)
			expectRefusal(t, errorOf(Transfer(t.Context(), path, url)), reason)
			expect(t, "the target", contents(url), before)
		})
	}
}

func TestATransferFindsNewTablesAndColumns(t *testing.T) {
	const additions = `ALTER TABLE players ADD motto TEXT; CREATE TABLE alerts (about TEXT REFERENCES games (id), text TEXT COLLATE `
	path, url := newTransfer(t,
		additions+`BINARY); UPDATE players SET motto = name; INSERT INTO alerts VALUES ('g', 'a'), ('g', 'B'), (NULL, '北')`,
		additions+`"POSIX")`)
	copied := must(Transfer(t.Context(), path, url))
	expect(t, "the last table", copied[len(copied)-1], transfer.Copied{Table: "alerts", Rows: 3})
	expect(t, "mottoes", ask(url, `SELECT string_agg(motto, ' ' ORDER BY motto) FROM players`), "North South")
}

func TestAnInterruptedTransferCanBeRepeated(t *testing.T) {
	path, url := newTransfer(t, "", onInsert(`PERFORM pg_advisory_xact_lock(1); RETURN NEW`))
	before := contents(url)
	obstacle := must(sql.Open("pgx", url))
	must(obstacle.Exec(`SELECT pg_advisory_lock(1)`))

	ctx, interrupt := context.WithTimeout(t.Context(), time.Minute)
	go func() {
		defer interrupt()
		for ctx.Err() == nil && ask(url, `SELECT count(*) FROM pg_locks WHERE objid = 1 AND NOT granted`) == "0" {
			time.Sleep(10 * time.Millisecond)
		}
	}()
	expectRefusal(t, errorOf(Transfer(ctx, path, url)), "the table games")
	must(0, obstacle.Close())
	expect(t, "the target", contents(url), before)

	must(Transfer(t.Context(), path, url))
	expect(t, "games", ask(url, `SELECT string_agg(id, ' ') FROM games`), "g")
}

func TestATransferMakesNoSource(t *testing.T) {
	t.Parallel()
	missing, empty, url := newPath(t), newPath(t), pgtest.Database(t)
	must(0, os.WriteFile(empty, nil, 0o600))
	for _, path := range []string{missing, empty} {
		expectRefusal(t, errorOf(Transfer(t.Context(), path, url)), "there is no database at "+path)
	}
	expectError(t, "the missing file", errorOf(os.Stat(missing)), os.ErrNotExist)
}
