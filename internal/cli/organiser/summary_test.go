package organiser

import (
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

func TestTheSummaryAndProgressSayWhatBecameOfEachEntrant(t *testing.T) {
	settings, err := tournament.Settings{
		Entrants: []string{"north", "south", "east"}, Nodes: 500, Clock: &protocol.Clock{InitialMs: 10_000, IncrementMs: 100},
		Options: map[string]tournament.Options{"south": {Nodes: 20}}, Anchor: &tournament.Anchor{Name: "south", Elo: 1500},
		Skipped: []tournament.Skipped{{Name: "west", Reason: "it has no program"}},
	}.Completed()
	if err != nil {
		t.Fatal(err)
	}
	settings.Withdrawn, settings.Book = []int{2}, &tournament.BookInfo{Openings: 7, Skipped: 3}
	table := tournament.NewTable(settings)
	table.Count(tournament.Outcome{Slot: tournament.Slot{Number: 1, X: 0, O: 1}, TimesMs: []int{100, 5, 1900}})
	report := tournament.Report{Status: tournament.Stopped, Settings: settings, Results: table.Results()}
	report.Standings[1].Absent, report.Standings[2].Absent, report.StoppedBy, report.DecidedOpenings = true, true, tournament.Repeats, 5

	var summary, progress strings.Builder
	if err := printSummary(&summary, report); err != nil {
		t.Fatal(err)
	}
	const absence = "Not connected, so their games are put off: south."
	for _, want := range []string{
		"Mean ms  Longest ms", "1000        1900", "with south at 1500.", absence, "Withdrawn: east.",
		"Each side has 500 nodes a move and a clock of 10s+100ms.", "south has 20 nodes a move",
		"west was not entered: it has no program", "Openings from a book: 7.", "do not fit the board: 3.",
		"Stopped after 1 of 30 games", "This board has no fair opening",
	} {
		if !strings.Contains(summary.String(), want) {
			t.Errorf("the summary lacks %q:\n%s", want, &summary)
		}
	}
	newProgress(&progress, report).show(report)
	if strings.Count(progress.String(), absence) != 1 {
		t.Errorf("the progress is %q", &progress)
	}
}
