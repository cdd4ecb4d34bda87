package main

import (
	"os"
	"regexp"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestABotOnTheLadderOutlastsAKillAndFollowsChangesToItsProgram(t *testing.T) {
	t.Parallel()
	server, folder := testbed.Start(t, "--ladder-board", "4x4-3", "--ladder-board", "3x3-3"), t.TempDir()
	site, script := testbed.Visit(t, server.URL), folder+"/bot.sh"
	write := func(text string) {
		if err := os.WriteFile(script, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	// The sound engine, behind a filter that makes it refuse 4×4.
	sound := `exec 3>&1; while read -r line; do case $line in "START 4"*) echo ERROR too large >&3;; *) echo "$line";; esac; done | ` +
		testbed.NewEngine(t, "sound").CommandLine() + "\n"
	write(sound)
	bot := startBot(t, server.URL, folder, "--ladder", "--", testbed.Need(t, "sh"), script)
	bot.awaitLog("left out of the ladder on 4×4, 3 in a row", 1)
	awaitGames := func(nth, games int) (name string) {
		bot.awaitLog("joining the ladder as version", nth+1)
		name = "mine/" + regexp.MustCompile(`as version (\w+)`).FindAllStringSubmatch(bot.log.String(), -1)[nth][1]
		testbed.Eventually(t, name+" has games", func() bool { return site.Ladder()[name].Games >= games })
		return name
	}
	old := awaitGames(0, 2)
	server.Restart()
	awaitGames(0, site.Ladder()[old].Games+2)

	write("exit 1\n")
	bot.awaitLog("waiting for its files to change", 1)
	write(sound + "# changed\n")
	latest := awaitGames(1, 2)
	ratings := site.Ladder()
	if old == latest || ratings[old].Latest || !ratings[latest].Connected || ratings[old].Forfeits+ratings[latest].Forfeits > 0 {
		t.Errorf("%s and then %s have %+v", old, latest, ratings)
	}
}
