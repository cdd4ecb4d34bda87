package main

import (
	"os"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestTerminalsPlayAnOpenTournamentToItsStandings(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site := testbed.Visit(t, server.URL)
	maker := site.Person("Maker")
	id := site.StartTournament(maker, `"open":true,"format":"knockout","name":"Cup"`).ID
	ann := begin(t, homeAt(t.TempDir()), "play", server.URL+"/t/"+id+"?big")
	ann.answer("What is your name?", "Ann")
	ann.expect(`Cup: knockout on 3×3(?s:.*)Waiting for the organiser to start`)

	// A script's lines wait for their games.
	bo := begin(t, homeAt(t.TempDir()), "play", server.URL+"/t/"+id, "--name", "Bo")
	bo.answer("Waiting for the organiser", "standings\n2 2\n3 3\n2 2")
	bo.expect(`1\. +0  Bo \(you\)`)
	site.AskTournament(maker, id, "start", "")
	for _, line := range []string{"1 1", "2 1", "3 1"} {
		ann.answer("Ann (X), your move:", line)
	}
	ann.expect(`Ann wins(?s:.*)Bo \(X\) against Ann \(O\)`)
	bo.answer("Waiting for Ann (O)", "forfeit") // not before Ann's terminal has found the game
	ann.expect(`Bo gave up(?s:.*)1\. +2  Ann \(you\)\n +2\. +0  Bo\nThe tournament is over. Your place is 1 of 2.`)
	ann.exitsCleanly()
	bo.exitsCleanly()

	late := begin(t, homeAt(t.TempDir()), "play", server.URL+"/t/"+id, "--name", "Cy")
	late.expect("This tournament has finished")
}

func TestATerminalPausesInAnArenaAndComesBack(t *testing.T) {
	t.Parallel()
	server, home := testbed.Start(t), homeAt(t.TempDir())
	site := testbed.Visit(t, server.URL)
	maker := site.Person("Maker")
	id := site.StartTournament(maker, `"open":true,"format":"arena","entrants":["random"]`).ID
	ann := begin(t, home, "play", server.URL+"/t/"+id, "--name", "Ann")
	ann.expect("Waiting for the organiser")
	site.AskTournament(maker, id, "start", "")
	ann.answer("your move:", "pause")
	ann.answer("You are paused", "forfeit")
	ann.answer("You are paused", "back")
	ann.expect("your move:")
	ann.signal(os.Interrupt)
	ann.expect("To go on in the tournament: tictactoe play " + server.URL + "/t/" + id)
	if !standingOf(site.Tournament(id), "Ann").Paused {
		t.Error("leaving did not pause the player")
	}

	ann = begin(t, home, "play", server.URL+"/t/"+id)
	ann.expect("your move:")
	if report := site.Tournament(id); standingOf(report, "Ann").Paused || len(report.Standings) != 2 {
		t.Errorf("on coming back, the standings are %+v", report.Standings)
	}
}
