package store_test

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

var writeFixture = flag.Bool("write-fixture", false, "write testdata/formatN for the latest migration, unless it exists")

// A release that brings a new format keeps a database of it, for good:
//
//	go test ./internal/store -run TestWriteFixture -write-fixture
func TestWriteFixture(t *testing.T) {
	if !*writeFixture {
		t.Skip("only with -write-fixture")
	}
	folder := filepath.Join("testdata", fmt.Sprint("format", len(must(os.ReadDir(filepath.Join("migrations", "sqlite"))))))
	if _, err := os.Stat(folder); err == nil {
		t.Fatalf("%s exists, and a released fixture is never replaced", folder)
	}
	draft, server := t.TempDir(), testbed.Start(t, "--no-limits")
	write := func(name string, data []byte) { must(0, os.WriteFile(filepath.Join(draft, name), data, 0o644)) }

	f := playUntilACrash(t, server)
	for i, suffix := range []string{"", "-wal"} {
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		must(packer.Write(must(os.ReadFile(server.DB + suffix))))
		must(0, packer.Close())
		write(sqliteFiles[i]+".gz", packed.Bytes())
	}
	dump := must(exec.Command(testbed.Need(t, "pg_dump"), "--inserts", "--no-owner", "--no-privileges", transferred(t, draft)).Output())
	write("postgres.sql", regexp.MustCompile(`(?m)^(--.*|\\.*|SET .*|)\n`).ReplaceAll(dump, nil)) // comments, and what needs psql or one version
	f.Read = f.read(t, copySQLite(t, draft))
	write("expected.json", append(must(json.MarshalIndent(f, "", "\t")), '\n'))

	var inRow string
	raw := must(sql.Open("sqlite", copySQLite(t, draft)))
	defer raw.Close()
	must(0, raw.QueryRow(`SELECT moves FROM games WHERE id = $1`, f.Games["journalled"]).Scan(&inRow))
	if read := fmt.Sprint(f.Read["game journalled"].(object)["state"].(object)["moves"]); inRow != "" || read != "[[9 8] [0 0] [4 5]]" {
		t.Fatalf("the moves are %q in the row, and read as %s", inRow, read)
	}
	must(0, os.CopyFS(folder, os.DirFS(draft)))
}

func playUntilACrash(t *testing.T, server *testbed.Server) *fixture {
	site := testbed.Visit(t, server.URL)
	x, o, bot := site.Connect(site.Person("North")), site.Connect(site.Person("南")), site.Connect(site.Bot("engine"))
	f := &fixture{Tokens: map[string]string{"North": x.Token, "南": o.Token, "engine": bot.Token}, Games: playGames(t, site, x, o, bot)}
	var link struct{ Code string }
	decode([]byte(site.Request("POST", "/v1/me/links", "", o.Header()).Body), &link)
	f.Link = link.Code

	begin := func(fields string, reached func(tournament.Report) bool) string {
		id := site.StartTournament(x.Identity, `"entrants":["random","easy"],"concurrency":1,`+fields).ID
		testbed.Eventually(t, "the tournament is far enough", func() bool { return reached(site.Tournament(id)) })
		return id
	}
	hasResults := func(r tournament.Report) bool { return r.Games > 0 }
	begin(`"games":2,"key":"first"`, func(r tournament.Report) bool { return r.Status == tournament.Finished })
	site.Request("POST", "/v1/tournaments/"+begin(`"games":100,"paceMs":200`, hasResults)+"/stop", "", x.Header())
	begin(`"games":100,"paceMs":200`, hasResults)

	// The link must outlive its ten minutes, and the log be short.
	db := must(sql.Open("sqlite", server.DB+"?_busy_timeout=30000"))
	must(db.Exec(`UPDATE links SET expires_at = 1 << 50; PRAGMA wal_checkpoint(TRUNCATE)`))
	must(0, db.Close())
	game := f.Games["journalled"]
	x.Move(game, 9, 8)
	o.Move(game, 0, 0)
	x.Move(game, 4, 5)
	server.Kill()
	return f
}

func playGames(t *testing.T, site *testbed.Site, x, o, bot *testbed.Client) map[string]string {
	games := map[string]string{}
	play := func(name, fields string, cells ...int) string { // numbered across a board of 3×3
		game := x.Create(fields)
		o.Do("join", game, "")
		for i, cell := range cells {
			[]*testbed.Client{x, o}[i%2].Move(game, cell%3, cell/3)
		}
		games[name] = game
		return game
	}
	offer := func(by *testbed.Client, game, what string) {
		by.Do("offer", game, fmt.Sprintf(`"seq":%d,"what":%q`, site.Stored(game).Seq, what))
	}

	x.Do("seek", "", "")
	o.Do("seek", "", "")
	games["rated"] = testbed.Nth[*protocol.State](o, 0).Game
	o.Do("resign", games["rated"], "")

	games["waiting"] = x.Create(`"key":"mine","moveMs":60000`)
	games["shared"] = x.Create(`"O":"me","names":{"X":"Kid","O":"Gran"},"opening":[[1,1]]`)
	games["against the house"] = x.Create(`"O":"bot:random"`)
	games["cancelled"] = x.Create("")
	x.Do("resign", games["cancelled"], "")
	games["forfeit"] = x.Create(`"O":"bot:engine"`)
	bot.Do("join", games["forfeit"], "")
	bot.Do("resign", games["forfeit"], `"detail":"the engine crashed"`)
	games["challenge"] = x.Create(`"O":"bot:engine"`)

	play("journalled", `"width":10,"height":9,"lineLength":5,"public":true,"clock":{"initialMs":600000,"incrementMs":2000}`)
	offer(o, play("tied", "", 0, 1, 2, 4, 3, 5, 7, 6, 8), "rematch")
	offer(x, play("draw offered", `"clock":{"initialMs":300000,"incrementMs":0}`, 0, 4, 8), "draw")
	offer(x, play("taken back", "", 0, 4, 8), "takeback")
	o.Do("accept", games["taken back"], `"what":"takeback"`)
	offer(o, play("won", "", 0, 3, 1, 4, 2), "rematch")
	x.Do("accept", games["won"], `"what":"rematch"`)
	games["rematch"] = site.Stored(games["won"]).Rematch
	timed := play("out of time", `"moveMs":1000`, 0, 4)
	testbed.Eventually(t, "time runs out", func() bool { return site.Stored(timed).Status.Over() })
	return games
}
