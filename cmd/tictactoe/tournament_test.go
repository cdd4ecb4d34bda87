package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// hold runs a tournament in a folder to its end.
func hold(t testing.TB, folder string, args ...string) (report tournament.Report, log string, exitCode int) {
	t.Helper()
	var progress strings.Builder
	cmd := exec.CommandContext(t.Context(), testbed.Binary(t), append([]string{"tournament", "--json"}, args...)...)
	cmd.Dir, cmd.Env, cmd.Stderr = folder, homeAt(folder), &progress
	out, err := cmd.Output()
	if err == nil {
		if err := json.Unmarshal(out, &report); err != nil {
			t.Fatalf("printed %s: %v", out, err)
		}
	}
	t.Log(progress.String())
	return report, progress.String(), cmd.ProcessState.ExitCode()
}

func exportedGames(t *testing.T, folder string) (games []testbed.ExportedGame) {
	t.Helper()
	lines, err := os.ReadFile(filepath.Join(folder, "games.jsonl"))
	if err == nil {
		err = json.Unmarshal([]byte("["+strings.ReplaceAll(strings.TrimSpace(string(lines)), "\n", ",")+"]"), &games)
	}
	if err != nil {
		t.Fatal(err)
	}
	return games
}

func standingOf(report tournament.Report, name string) tournament.Standing {
	i := slices.IndexFunc(report.Standings, func(s tournament.Standing) bool { return s.Name == name })
	if i < 0 {
		return tournament.Standing{}
	}
	return report.Standings[i]
}

func TestAFaultyEngineForfeitsWithItsReasonAndLeavesNoProcess(t *testing.T) {
	t.Parallel()
	expectForfeits(t, map[string]string{"never-greets": "greet"}, "--start-time=3s")
	expectForfeits(t, map[string]string{"never-moves": "never moved"}, "--margin=2s")
	// These must not run out of time first.
	logs := expectForfeits(t, map[string]string{"exits": "exited", "floods": "flooded", "occupied": "occupied"}, "--margin=30s")
	if kept, err := os.ReadFile(filepath.Join(logs, "exits.stderr.log")); !strings.Contains(string(kept), "out of cheese") {
		t.Errorf("the log has %q, %v", kept, err)
	}
}

// expectForfeits plays an engine with each fault against a house bot.
func expectForfeits(t *testing.T, reasons map[string]string, limit string) (logs string) {
	t.Helper()
	args, engines := []string{"medium"}, []*testbed.Engine{}
	for fault := range reasons {
		engines = append(engines, testbed.NewEngine(t, fault))
		args = append(args, fault+"="+engines[len(engines)-1].CommandLine())
	}
	folder := t.TempDir()
	report, _, exitCode := hold(t, folder, append(args, "--format=gauntlet", "--games=2", "--concurrency=10", "--seed=1", "--log-dir=logs", limit)...)
	if exitCode != 0 || report.Games != 2*len(reasons) {
		t.Fatalf("exited with %d after %d games", exitCode, report.Games)
	}
	for fault, reason := range reasons {
		if s := standingOf(report, fault); s.Forfeits != 2 || !strings.Contains(s.LastForfeit, reason) {
			t.Errorf("%s has %+v", fault, s)
		}
	}
	for _, engine := range engines {
		engine.ExpectGone()
	}
	return filepath.Join(folder, "logs")
}

func TestABrokenEngineIsReportedBeforeTheFirstGame(t *testing.T) {
	t.Parallel()
	args := []string{"easy", "random", "lost=./nowhere", "fussy=" + testbed.NewEngine(t, "five-only").CommandLine(), "--games=2"}
	for flag, want := range map[string]int{"--skip-broken=false": 1, "--skip-broken": 0} {
		report, log, exitCode := hold(t, t.TempDir(), append(args, flag)...)
		if exitCode != want || !strings.Contains(log, "lost is broken: cannot start ./nowhere") || !strings.Contains(log, "fussy is broken: cannot play 3×3") ||
			strings.Contains(log, "Watch it") != (want == 0) || want == 0 && (len(report.Standings) != 2 || report.Games != 2 || len(report.Settings.Skipped) != 2) {
			t.Errorf("with %s it exited with %d and %+v", flag, exitCode, report)
		}
	}
}

func TestAnInterruptedOrKilledTournamentResumesToExactlyItsGames(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			folder, engine := t.TempDir(), testbed.NewEngine(t, "sound")
			db := "--db=" + filepath.Join(folder, "t.db")
			call := []string{"easy", "mine=" + engine.CommandLine(), "--games=100", "--pace=60ms", "--margin=30s", "--concurrency=4", db}
			run := begin(t, homeAt(folder), append([]string{"tournament"}, call...)...)
			id := run.expect(`Watch it at http://127\.0\.0\.1:\d+/t/(\S+)\n`)
			run.expect(`[4-8]\d of 100 games`)
			run.signal(signal)
			if err := run.cmd.Wait(); err == nil || signal == os.Interrupt && !strings.Contains(run.output.String(), "--resume "+id) {
				t.Errorf("it ended with %v", err)
			}
			engine.ExpectGone()

			script := engine.Command[1]
			original, _ := os.ReadFile(script)
			for _, refused := range []struct{ added, flag, words string }{{"# v2\n", "--json", "has changed"}, {"", "--games=50", "keeps the entrants"}} {
				if err := os.WriteFile(script, append(original, refused.added...), 0o600); err != nil {
					t.Fatal(err)
				}
				if _, log, exitCode := hold(t, folder, db, "--resume", id, refused.flag); exitCode != 1 || !strings.Contains(log, refused.words) {
					t.Errorf("%+v exited with %d", refused, exitCode)
				}
			}

			if signal == os.Kill { // the entrants may be given again, or not
				call = []string{db}
			}
			report, _, exitCode := hold(t, folder, append(call, "--resume", id, "--export", "out")...)
			if mine := standingOf(report, "mine"); exitCode != 0 || report.ID != id || mine.Played != 100 || mine.Forfeits > 0 {
				t.Fatalf("exited with %d and %+v", exitCode, report.Standings)
			}
			games := exportedGames(t, filepath.Join(folder, "out"))
			for i, game := range games {
				if game.Number != i+1 || len(games) != 100 {
					t.Fatalf("result %d of %d is %+v", i+1, len(games), game)
				}
			}
		})
	}
}

func TestDeterministicEnginesPlayEachOpeningFromBothSidesAndRepeatsAreCounted(t *testing.T) {
	t.Parallel()
	folder, engine := t.TempDir(), testbed.NewEngine(t, "sound").CommandLine()
	report, _, _ := hold(t, folder, "a="+engine, "b="+engine, "--games=1000", "--concurrency=8", "--seed=4", "--export=.")
	games, distinct := exportedGames(t, folder), map[string]bool{}
	for pair := range slices.Chunk(games, 2) {
		one, other := pair[0], pair[1]
		if one.X != other.O || one.O != other.X || one.OpeningMoves != 2 || !reflect.DeepEqual(one.Moves, other.Moves) {
			t.Fatalf("%+v is paired with %+v", one, other)
		}
		distinct[fmt.Sprint(one.Moves)] = true
	}
	// X's first move and O's answer leave a tie in 24 ways.
	if report.StoppedBy != tournament.Repeats || len(games) != report.Games || len(distinct) != 24 || report.Repeated != len(games)-2*24 {
		t.Errorf("%d games from %d openings have %d repeats", len(games), len(distinct), report.Repeated)
	}
}

func TestEveryProgramInAFolderIsEntered(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	wrapper := []byte("#!/bin/sh\nexec " + testbed.NewEngine(t, "sound").CommandLine() + "\n")
	for name, mode := range map[string]os.FileMode{
		"Team One.sh": 0o700, "pbrain-two": 0o700,
		"notes.txt": 0o600, ".hidden": 0o700, "easy": 0o700, "Émile": 0o700, "张三": 0o700, "李四": 0o700,
	} {
		if err := os.WriteFile(filepath.Join(folder, name), wrapper, mode); err != nil {
			t.Fatal(err)
		}
	}
	report, log, _ := hold(t, t.TempDir(), "easy", "--entrants", folder, "--games=2", "--opening-moves=0")
	if !slices.Equal(report.Settings.Entrants, strings.Fields("easy team-one easy_2 two emile bot bot_2")) || report.Games != 42 || !strings.Contains(log, "notes.txt") {
		t.Errorf("%v played %d games", report.Settings.Entrants, report.Games)
	}
}

func TestASwissOfThirtyBotsOnTheirOwnSockets(t *testing.T) {
	t.Parallel()
	server, folder := testbed.Start(t), t.TempDir()
	site := testbed.Visit(t, server.URL)
	args := []string{"--server", server.URL, "--format=swiss", "--games=2", "--margin=30s", "--seed=1"}
	for i := range 29 {
		name := fmt.Sprint("pupil-", i)
		begin(t, homeAt(folder), "bot", server.URL, "--name", name, []string{"random", "easy", "medium"}[i%3])
		args = append(args, name)
	}
	testbed.Eventually(t, "the bots are connected", func() bool { return site.Metric("tictactoe_connections") == 29 })

	report, _, exitCode := hold(t, folder, append(args, "mine="+testbed.NewEngine(t, "sound").CommandLine())...)
	if exitCode != 0 || report.Rounds != 5 || len(site.TournamentGames(report)) != 150 {
		t.Fatalf("exited with %d after %d games", exitCode, report.Games)
	}
	site.Bot("mine") // the name is still free
	for i, s := range report.Standings {
		met := slices.DeleteFunc(report.Crosstable[i], func(score tournament.Score) bool { return score.Played() != 2 })
		if len(met) != 5 || s.Forfeits > 0 || s.Buchholz == nil {
			t.Errorf("%+v met %d others", s, len(met))
		}
	}
}
