package organiser

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/rules"
)

func writeFile(t *testing.T, path, text string, mode os.FileMode) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), mode); err != nil {
		t.Fatal(err)
	}
}

func TestAnEntrantIsANameOrACommand(t *testing.T) {
	for text, want := range map[string]string{
		"easy":                     `"easy" [] <nil>`,
		"a=hard":                   `"a=hard" [] <nil>`,
		"a=./hard":                 `"a" ["./hard"] <nil>`,
		`mine=python3 "my bot.py"`: `"mine" ["python3" "my bot.py"] <nil>`,
		"./engine":                 "write NAME=COMMAND",
		"mine=":                    "is empty",
		`mine="open`:               "not closed",
	} {
		var e Entrant
		err := e.UnmarshalText([]byte(text))
		if got := fmt.Sprintf("%q %q %v", e.request(), e.Command, err); !strings.Contains(got, want) {
			t.Errorf("%s gave %s, want %s", text, got, want)
		}
	}
}

func TestEachProgramInAFolderGetsAValidNameOfItsOwn(t *testing.T) {
	folder := t.TempDir()
	for _, file := range []string{".hidden.py", "__init__.py", "Zoë Smith.py", "hard.py", "mine.js", "notes.txt", "pbrain-one.jar"} {
		writeFile(t, filepath.Join(folder, file), "", 0o600)
	}
	plan := Plan{Entrants: []Entrant{{Name: "mine"}}}
	notices, err := plan.AddFolder(folder)
	if got, want := names(plan.Entrants), []string{"mine", "zoe-smith", "hard_2", "mine_2", "one"}; !slices.Equal(got, want) || err != nil {
		t.Errorf("entered %q, %v, want %q", got, err, want)
	}
	if !strings.HasSuffix(notices, "one is \"pbrain-one.jar\"\n\"notes.txt\" is not entered: it is not a program: "+kindsOfProgram+"\n") {
		t.Errorf("the notices are %q", notices)
	}
	if _, err := plan.AddFolder(t.TempDir()); !strings.Contains(fmt.Sprint(err), "has no program") {
		t.Errorf("an empty folder gave %v", err)
	}
}

func TestAResumedTournamentMayRepeatItsSettingsButNotChangeThem(t *testing.T) {
	classic := rules.Variant{Width: 3, Height: 3, LineLength: 3}
	stored := tournament.Settings{Entrants: []string{"easy", "hard"}, Variant: classic, Games: 10, Seed: new(int64(7))}
	for name, test := range map[string]struct {
		change func(*Plan)
		agrees bool
	}{
		"nothing given":        {func(*Plan) {}, true},
		"the same":             {func(p *Plan) { p.Entrants, p.Settings = []Entrant{{Name: "hard"}, {Name: "easy"}}, stored }, true},
		"one that was skipped": {func(p *Plan) { p.Entrants, p.SkipBroken = []Entrant{{Name: "easy"}, {Name: "hard"}, {Name: "x"}}, true }, true},
		"one more entrant":     {func(p *Plan) { p.Entrants = []Entrant{{Name: "easy"}, {Name: "hard"}, {Name: "x"}} }, false},
		"one entrant fewer":    {func(p *Plan) { p.Entrants = []Entrant{{Name: "easy"}} }, false},
		"other games":          {func(p *Plan) { p.Settings.Games = 12 }, false},
		"another seed":         {func(p *Plan) { p.Settings.Seed = new(int64(0)) }, false},
		"a margin":             {func(p *Plan) { p.Settings.MarginMs = new(0) }, false},
		"nodes for all":        {func(p *Plan) { p.Settings.Nodes = 5 }, false},
		"nodes for one":        {func(p *Plan) { p.Settings.Options = map[string]tournament.Options{"easy": {Nodes: 5}} }, false},
		"an anchor":            {func(p *Plan) { p.Settings.Anchor = &tournament.Anchor{Name: "easy"} }, false},
		"another bot":          {func(p *Plan) { p.Entrants = []Entrant{{Name: "easy", Bot: "medium"}, {Name: "hard"}} }, false},
		"another board":        {func(p *Plan) { p.Settings.Width = 4 }, false},
	} {
		plan := Plan{Settings: tournament.Settings{Variant: classic}}
		test.change(&plan)
		if err := plan.checkAgreement(stored); (err == nil) != test.agrees {
			t.Errorf("%s gave %v", name, err)
		}
	}
}
