package main

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/clustertest"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/pgtest"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

// service is a database and two ways in: a lone server twice, or two nodes.
type service struct {
	*testing.T
	db   string
	a, b *testbed.Site
}

// onEachService runs the cases side by side, on SQLite and on a cluster.
func onEachService(t *testing.T, flags []string, cases map[string]func(service)) {
	t.Parallel()
	runAll := func(t *testing.T, db, a, b string) {
		var running sync.WaitGroup // they mostly wait, so more may run than -parallel allows
		for name, test := range cases {
			running.Go(func() {
				t.Run(name, func(t *testing.T) { test(service{t, db, testbed.Visit(t, a), testbed.Visit(t, b)}) })
			})
		}
		running.Wait()
	}
	t.Run("SQLite", func(t *testing.T) {
		t.Parallel()
		server := testbed.Start(t, flags...)
		runAll(t, server.DB, server.URL, server.URL)
	})
	t.Run("cluster", func(t *testing.T) {
		t.Parallel()
		c := clustertest.Start(t, 2, flags...)
		runAll(t, c.Postgres.URL, c.Nodes[0].URL, c.Nodes[1].URL)
	})
}

// admin runs a command that must exit with a code and print a pattern.
func (s service) admin(exitCode int, pattern string, args ...string) string {
	s.Helper()
	cmd := exec.Command(testbed.Binary(s.T), append([]string{"admin"}, args...)...)
	cmd.Env = append(os.Environ(), "TICTACTOE_DB="+s.db)
	output, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != exitCode || !regexp.MustCompile(pattern).Match(output) {
		s.Fatalf("admin %q gave %v and %q, want %d and %q", args, cmd.ProcessState, output, exitCode, pattern)
	}
	return string(output)
}

func (s service) wantResponse(r testbed.Response, status int, text string) {
	s.Helper()
	if r.Status != status || !strings.Contains(r.Body, text) {
		s.Errorf("got %d %s, want %d and %q", r.Status, r.Body, status, text)
	}
}

func (s service) get(path string) testbed.Response {
	s.Helper()
	return s.b.Request(http.MethodGet, path, "")
}

// pair starts a game between two new people, one at each way in.
func (s service) pair(name string) (x, o *testbed.Client, game string) {
	x, o = s.a.Connect(s.a.Person(name)), s.b.Connect(s.b.Person("South"))
	game = x.Create("")
	o.Do("join", game, "")
	x.Await(game, 2)
	return x, o, game
}

// rate has two people finish a rated game, on a board that no other case uses.
func (s service) rate(x, o *testbed.Client, width int) (game, leaderboard string) {
	x.Do("seek", "", fmt.Sprint(`"width":`, width))
	o.Do("seek", "", fmt.Sprint(`"width":`, width))
	testbed.Eventually(s.T, "they are matched", func() bool {
		for _, state := range testbed.All[*protocol.State](x) {
			if state.Matched {
				game = state.Game
			}
		}
		return game != ""
	})
	if x.Await(game, 1).Players.X.ID != x.Player.ID {
		x, o = o, x
	}
	x.Move(game, 0, 0)
	o.Move(game, 1, 1)
	x.Do("resign", game, "")
	return game, fmt.Sprint("/v1/leaderboard?width=", width)
}

func (s service) link(id testbed.Identity) (body string) {
	var link struct{ Code string }
	if err := json.Unmarshal([]byte(s.a.Request(http.MethodPost, "/v1/me/links", "", id.Header()).Body), &link); err != nil {
		s.Fatal(err)
	}
	return fmt.Sprintf(`{"link":%q}`, link.Code)
}

func (s service) awaitTournament(id string, status tournament.Status) (report tournament.Report) {
	s.Helper()
	testbed.Eventually(s.T, "the tournament is "+string(status), func() bool {
		report = s.b.Tournament(id)
		return report.Status == status
	})
	return report
}

func TestAdmin(t *testing.T) {
	onEachService(t, nil, map[string]func(service){
		"find": service.finds, "refusals": service.refusesWrongChanges, "rename": service.renames,
		"rename an entrant": service.renamesAnEntrant, "ban": service.bans, "ban a terminal": service.bansATerminal,
		"delete": service.deletes, "delete an entrant": service.deletesAnEntrant,
	})
}

func (s service) finds() {
	x, _, _ := s.pair("100% Sought")
	twin, bot := s.a.Person("100% Sought"), s.a.Bot("sought-bot")
	s.admin(0, "is banned", "ban", twin.Player.ID)
	for _, row := range []string{
		x.Player.ID + ` +no +no +1 +2\S+Z +100% Sought\n`, twin.Player.ID + ` +no +yes +0 `, bot.Player.ID + ` +yes +no +0 `,
	} {
		s.admin(0, row, "find", "OUGHT")
	}
	s.admin(0, `^ID.*\n`+x.Player.ID+`.*\n$`, "find", x.Player.ID)
	s.admin(0, `^ID.*\n(.*100% Sought\n){2}$`, "find", "%")
	s.admin(1, "no player has", "find", "S_ught")
}

func (s service) refusesWrongChanges() {
	person := s.a.Person("Plain").Player.ID
	s.a.Bot("first")
	s.a.Bot("second")
	s.admin(1, "no player's id", "ban", "Plain")
	s.admin(1, "server's own bots", "ban", "easy")
	s.admin(1, "server's own bots", "rename", "hard", "harder")
	s.admin(1, "server's own bots", "delete", "house-organiser", "--yes")
	s.admin(1, "another bot has that name", "rename", "first", "second")
	s.admin(1, "kept for the server", "rename", "first", "house-first")
	s.admin(1, "only a to z", "rename", "first", "First")
	s.admin(1, "control characters", "rename", person, "two\nlines")
	s.admin(1, "add --yes", "delete", person)
	s.admin(2, "expected", "ban")
	s.admin(0, person+" +no +no .* Plain\n", "find", person)
}

func (s service) renames() {
	x, o, game := s.pair("Rude")
	x.Move(game, 0, 0)
	s.admin(0, "Rude .* is now named Polite", "rename", x.Player.ID, "Polite")
	o.AwaitState(game, "the new name", func(g *protocol.State) bool { return g.Players.X.Name == "Polite" })
	o.Move(game, 1, 1)

	shared := x.Create(`"O":"me","names":{"X":"Ruder"}`)
	s.admin(0, x.Player.ID, "find", "ruder")
	s.admin(0, "", "rename", x.Player.ID, "Civil")
	x.AwaitState(shared, "no label", func(g *protocol.State) bool { return g.Players.X.Name == "Civil" })

	// A finished game that only the opponent still has open.
	x.Do("resign", game, "")
	x.Close()
	s.admin(0, "", "rename", x.Player.ID, "Gone")
	o.AwaitState(game, "the last name", func(g *protocol.State) bool { return g.Players.X.Name == "Gone" && len(g.Moves) == 2 })
}

// enter starts a tournament of two games for a new bot, which is to decline them.
func (s service) enter(name string) (bot *testbed.Client, id string, decline func(nth int)) {
	bot = s.a.Connect(s.a.Bot(name))
	id = s.b.StartTournament(s.b.Person("Maker"), fmt.Sprintf(`"entrants":[%q,"random"],"games":2`, name)).ID
	return bot, id, func(nth int) {
		bot.Do("decline", testbed.Nth[*protocol.Challenge](bot, nth).Game, `"what":"challenge"`)
	}
}

func (s service) renamesAnEntrant() {
	_, id, decline := s.enter("rude_bot")
	decline(0)
	s.admin(0, "", "rename", "rude_bot", "polite_bot")
	decline(1)
	report := s.awaitTournament(id, tournament.Finished)
	if games := s.a.TournamentGames(report); len(games) != 2 || strings.Contains(s.get("/v1/tournaments/"+id).Body, "rude_bot") {
		s.Errorf("the tournament is %+v, with %+v", report, games)
	}
}

func (s service) bans() {
	x, o, game := s.pair("Cheat")
	_, leaderboard := s.rate(x, o, 4)
	cookie := "Cookie: " + strings.Split(s.a.Request(http.MethodPost, "/v1/players", s.link(x.Identity)).Header.Get("Set-Cookie"), ";")[0]
	link, elsewhere := s.link(x.Identity), s.b.Connect(x.Identity) // last, since a code replaces the one before
	running := s.b.StartTournament(x.Identity, `"entrants":["random","easy"],"games":1000,"paceMs":1000,"concurrency":1`).ID
	ctx, cancel := context.WithTimeout(s.Context(), testbed.Timeout)
	defer cancel()
	conn, err := protocol.Dial(ctx, s.a.URL, protocol.DialOptions{Token: x.Token})
	if err != nil {
		s.Fatal(err)
	}
	defer conn.Close()

	s.admin(0, "is banned", "ban", x.Player.ID)
	_, _ = x.AwaitEnd(), elsewhere.AwaitEnd()
	for err == nil {
		_, err = conn.Receive(ctx)
	}
	if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Code != protocol.NotAllowed {
		s.Errorf("Receive ended with %v", err)
	}
	for _, response := range []testbed.Response{
		s.b.Request(http.MethodGet, "/v1/me", "", x.Header()),
		s.b.Request(http.MethodGet, "/v1/games?player="+x.Player.ID, "", x.Header()),
		s.b.Request(http.MethodGet, "/", "", cookie),
		s.b.Request(http.MethodPost, "/v1/players", `{"name":"Anew"}`, cookie),
		s.b.Request(http.MethodPost, "/v1/players", link),
	} {
		if s.wantResponse(response, http.StatusForbidden, "You are banned"); response.Header.Get("Set-Cookie") != "" {
			s.Error("the cookie was changed")
		}
	}
	ws, _ := s.b.Socket(cookie)
	if _, _, err := ws.Read(ctx); websocket.CloseStatus(err) != 4403 {
		s.Errorf("a browser's socket gave %v", err)
	}
	if body := s.get(leaderboard).Body; strings.Contains(body, "Cheat") || !strings.Contains(body, "South") {
		s.Errorf("the leaderboard is %s", body)
	}
	s.awaitTournament(running, tournament.Stopped)

	s.admin(0, "no longer banned", "unban", x.Player.ID)
	s.wantResponse(s.get(leaderboard), http.StatusOK, "Cheat")
	s.wantResponse(s.b.Request(http.MethodPost, "/v1/players", link), http.StatusCreated, "Cheat")
	s.wantResponse(s.b.Request(http.MethodPost, "/v1/tournaments/"+running+"/resume", "", x.Header()), http.StatusOK, "RUNNING")
	x = s.b.Connect(x.Identity)
	x.Do("join", game, "")
	x.Move(game, 0, 0)
}

func (s service) bansATerminal() {
	home := homeAt(s.TempDir())
	playing := begin(s.T, home, "play", s.a.URL, "--name=Typist")
	playing.expect("Waiting for them to join")
	s.admin(0, "", "ban", strings.Fields(strings.Split(s.admin(0, "", "find", "Typist"), "\n")[1])[0])
	playing.expect("You are banned")
	again := begin(s.T, home, "play", s.a.URL)
	again.expect("You are banned")
	if playing.cmd.Wait() == nil || again.cmd.Wait() == nil {
		s.Error("a banned terminal exited with 0")
	}
}

func (s service) deletes() {
	x, o, game := s.pair("Leaver")
	rated, leaderboard := s.rate(x, o, 5)
	x.Do("offer", rated, fmt.Sprintf(`"what":"rematch","seq":%d`, s.a.Stored(rated).Seq))
	link, shared := s.link(x.Identity), x.Create(`"X":"me","O":"me","names":{"X":"Leaver Senior","O":"Leaver Junior"}`)
	x.Move(game, 0, 0)

	s.admin(0, "is deleted", "delete", x.Player.ID, "--yes")
	_ = x.AwaitEnd()
	o.AwaitState(game, "its end", func(g *protocol.State) bool {
		return g.Status == protocol.Aborted && g.Players.X.Name == "Deleted player" && len(g.Moves) == 1
	})
	o.AwaitState(rated, "no offer", func(g *protocol.State) bool {
		return g.Status == protocol.Win && len(g.Offers) == 0 && strings.Contains(g.Players.X.Name+g.Players.O.Name, "Deleted")
	})
	testbed.Eventually(s.T, "the shared game ends", func() bool { return s.b.Stored(shared).Status == protocol.Aborted })
	for _, path := range []string{"/g/" + game, "/g/" + rated, "/g/" + shared, "/p/" + x.Player.ID, leaderboard} {
		if r := s.get(path); r.Status != http.StatusOK || strings.Contains(r.Body, "Leaver") {
			s.Errorf("%s gave %d %s", path, r.Status, r.Body)
		}
	}
	s.wantResponse(s.get("/p/"+x.Player.ID), http.StatusOK, "No rated games")
	s.wantResponse(s.b.Request(http.MethodGet, "/v1/me", "", x.Header()), http.StatusUnauthorized, "")
	s.wantResponse(s.b.Request(http.MethodPost, "/v1/players", link), http.StatusNotFound, "")
	s.admin(1, "no player has", "find", "Leaver")
	s.admin(1, "has been deleted", "rename", x.Player.ID, "Back")
}

func (s service) deletesAnEntrant() {
	bot, id, decline := s.enter("leaving-bot")
	decline(0)
	decline(1)
	s.awaitTournament(id, tournament.Finished)
	s.admin(0, "", "delete", "leaving-bot", "--yes")
	_ = bot.AwaitEnd()
	s.b.Bot("leaving-bot")
	s.b.TournamentGames(s.b.Tournament(id))
	for _, path := range []string{"/t/" + id, "/v1/tournaments/" + id} {
		if r := s.get(path); !strings.Contains(r.Body, "Deleted bot") || strings.Contains(r.Body, "leaving-bot") {
			s.Errorf("%s gave %d %s", path, r.Status, r.Body)
		}
	}
}

func TestAServerThatWasDownCatchesUpWithADeletionAndLosesNoMove(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site := testbed.Visit(t, server.URL)
	s := service{t, server.DB, site, site}
	x, o, game := s.pair("Leaver")
	x.Move(game, 0, 0)
	o.Move(game, 1, 1)
	server.Kill() // the moves are in the journal alone
	s.admin(0, "", "delete", x.Player.ID, "--yes")
	server.Restart()
	testbed.Eventually(t, "the game is called off", func() bool { return site.Stored(game).Status == protocol.Aborted })
	if moves := site.Stored(game).Moves; len(moves) != 2 {
		t.Errorf("the moves are %v", moves)
	}
}

func TestAdminLeavesAnyOtherFileAsItIs(t *testing.T) {
	t.Parallel()
	folder, newer := t.TempDir(), testbed.Start(t)
	newer.Terminate()
	foreign, empty := filepath.Join(folder, "foreign.db"), filepath.Join(folder, "empty.db")
	for path, change := range map[string]string{
		foreign: `CREATE TABLE players (id)`, empty: `SELECT 1`, newer.DB: `UPDATE goose_db_version SET version_id = 999`,
	} {
		db, err := sql.Open("sqlite", path)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := db.Exec(change); errors.Join(err, db.Close()) != nil {
			t.Fatal(err)
		}
	}
	for path, want := range map[string]string{
		foreign: "another program", empty: "no tictactoe server has used it", newer.DB: "a newer tictactoe",
		filepath.Join(folder, "missing.db"): "cannot use the database",
	} {
		before, errBefore := os.ReadFile(path)
		service{T: t}.admin(1, want, "--db", path, "ban", "someone")
		if after, errAfter := os.ReadFile(path); !bytes.Equal(before, after) || (errBefore == nil) != (errAfter == nil) {
			t.Errorf("%s was changed", path)
		}
	}
}

func TestAdminWorksBesideALoneServerOnPostgreSQL(t *testing.T) {
	t.Parallel()
	s := service{T: t, db: pgtest.Start(t).URL}
	s.admin(1, "no tictactoe server has used it", "find", "North")
	site := testbed.Visit(t, testbed.StartOn(t, s.db).URL)
	north := site.Connect(site.Person("North"))
	s.admin(0, "is banned", "ban", north.Player.ID)
	_ = north.AwaitEnd()
	if err := pgtest.Execute(s.db, `UPDATE goose_db_version SET version_id = 999`); err != nil {
		t.Fatal(err)
	}
	s.admin(1, "a newer tictactoe", "find", "North")
}
