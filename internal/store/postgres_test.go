package store

import (
	"context"
	"database/sql"
	"strings"
	"sync"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed/pgtest"
	"github.com/tictactoe/tictactoe/internal/store/postgres"
)

// ask returns the one value that a query finds in PostgreSQL.
func ask(url, text string) (value string) {
	db := must(sql.Open("pgx", url))
	defer db.Close()
	must(0, db.QueryRow(text).Scan(&value))
	return value
}

// contents returns every row of every table, with its name.
func contents(url string) string {
	return ask(url, `SELECT schema_to_xml('public', true, false, '')::text`)
}

func expectRefusal(t *testing.T, err error, reason string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), reason) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v, want one line with %q", err, reason)
	}
}

func TestNodesThatStartTogetherMigrateOnce(t *testing.T) {
	t.Parallel()
	url := pgtest.Database(t)
	var starting sync.WaitGroup
	nodes, errs := make([]*Store, 4), make([]error, 4)
	for i := range nodes {
		starting.Go(func() { nodes[i], errs[i] = OpenAsNode(t.Context(), url) })
	}
	starting.Wait()
	for i, node := range nodes {
		if errs[i] != nil {
			t.Fatal(errs[i])
		}
		expect(t, "the server's id", node.ID(), ask(url, `SELECT string_agg(id, ' ') FROM server`))
		must(0, node.Close())
	}
	expect(t, "migrations run twice", ask(url, `SELECT count(*) - count(DISTINCT version_id) FROM goose_db_version`), "0")
}

func TestOnlyNodesShareADatabase(t *testing.T) {
	t.Parallel()
	type opener func(context.Context, string) (*Store, error)
	for name, c := range map[string]struct {
		first, second opener
		reason        error
	}{
		"two lone servers":           {Open, Open, postgres.ErrNotAlone},
		"a lone server after a node": {OpenAsNode, Open, postgres.ErrNotAlone},
		"a node after a lone server": {Open, OpenAsNode, postgres.ErrNotNode},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url := pgtest.Database(t)
			first := must(c.first(t.Context(), url))
			expectRefusal(t, errorOf(c.second(t.Context(), url)), c.reason.Error())
			must(0, first.Close())
			must(0, must(c.second(t.Context(), url)).Close())
		})
	}
	expectRefusal(t, errorOf(OpenAsNode(t.Context(), newPath(t))), "need a postgres:// database")
}

func TestAPostgreSQLDatabaseThatIsNotOursToUseIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	newer, foreign := pgtest.Database(t), pgtest.Database(t)
	must(0, must(Open(t.Context(), newer)).Close())
	must(0, pgtest.Execute(newer, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, TRUE)`))
	must(0, pgtest.Execute(foreign, `CREATE TABLE games AS SELECT 'chess' AS name`))
	for url, reason := range map[string]string{newer: "a newer tictactoe wrote it", foreign: "it belongs to another program"} {
		before := contents(url)
		expectRefusal(t, errorOf(Open(t.Context(), url)), Name(url)+": "+reason)
		expectRefusal(t, errorOf(OpenAsNode(t.Context(), url)), Name(url)+": "+reason)
		expect(t, "the database", contents(url), before)
	}
}

func TestNoErrorHoldsThePassword(t *testing.T) {
	t.Parallel()
	address, _, _ := strings.Cut(strings.TrimPrefix(pgtest.Database(t), "postgres://test@"), "/")
	for _, url := range []string{
		"postgres://test:sesame@" + address + "/missing",
		"postgresql://nobody:sesame@" + address + "/postgres",
		"postgres://" + address + "/missing?user=test&password=sesame",
		"postgres://test:sesame@" + address + "/missing?sslmode=wrong",
		"postgres://test:sesame%zz@" + address + "/missing",
		"postgres://" + address + "/sesame@" + address + "/missing?user=test", // as if a password had a slash
		"mysql://test:sesame@" + address + "/missing",
	} {
		if _, err := Open(t.Context(), url); err == nil || strings.Contains(err.Error(), "sesame") {
			t.Errorf("%s gave %v", url, err)
		}
	}
}
