package examples_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/cli/gomocup"
	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func TestMain(m *testing.M) {
	testbed.Main(m)
}

func TestThePythonBotPlaysEveryVariantAndMissesNoWin(t *testing.T) {
	t.Parallel()
	// Each variant starts a process, so skip any version manager's wrapper script.
	python, err := exec.Command(testbed.Need(t, "python3"), "-c", "import sys; print(sys.executable, end='')").Output()
	if err != nil {
		t.Fatal(err)
	}
	engine := gomocup.NewManager(gomocup.Program{Command: []string{string(python), "python/bot.py"}})
	defer engine.Close()
	rival, _ := bots.House("random", bots.Options{Seed: 1})
	for _, variant := range append(rules.Variants(),
		rules.Variant{Rule: rules.Freestyle}.WithDefaults(), rules.Variant{Width: 20, Height: 17, LineLength: 5, Rule: rules.Exact}) {
		playGame(t, variant, protocol.Sides[bots.Strategy]{X: engine, O: rival}, rules.X, 0)
		playGame(t, variant, protocol.Sides[bots.Strategy]{X: rival, O: engine}, rules.O, 3)
	}
}

// playGame begins with the first free cells, and fails if the side under test
// passes over a win.
func playGame(t *testing.T, variant rules.Variant, players protocol.Sides[bots.Strategy], tested rules.Mark, opening int) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), testbed.Timeout)
	defer cancel()
	game, _ := rules.New(variant)
	for moves := []rules.Cell{}; game.Status() == rules.Play; {
		cell, before := game.LegalMoves()[0], game
		var err error
		if len(moves) >= opening {
			cell, err = players.Of(game.Turn()).Move(ctx, bots.Position{Game: game, Moves: moves})
		}
		if err != nil {
			t.Fatalf("on %v after %v: %v", variant, moves, err)
		}
		game, _ = game.Play(cell)
		moves = append(moves, cell)
		for _, other := range before.LegalMoves() {
			if after, _ := before.Play(other); after.Winner() == tested && game.Winner() != tested {
				t.Fatalf("on %v, the last of %v missed a win at %v", variant, moves, other)
			}
		}
	}
}

func TestThePythonBotPlaysOnAServer(t *testing.T) {
	t.Parallel()
	testbed.Need(t, "python3")
	expectGames(t, func(url string) []string {
		return []string{testbed.Binary(t), "bot", url, "--name", "mine", "--think", "20s", "--", "python/bot.py"}
	})
}

func TestTheJavaScriptBotPlaysOnAServer(t *testing.T) {
	t.Parallel()
	node := testbed.Need(t, "node")
	if exec.Command(node, "--eval", "WebSocket").Run() != nil {
		giveUp := t.Skipf
		if os.Getenv("CI") == "true" {
			giveUp = t.Fatalf
		}
		giveUp("%s is older than Node.js 22, and has no WebSocket", node)
	}
	expectGames(t, func(url string) []string { return []string{node, "javascript/bot.mjs", url, "mine"} })
}

func TestTheGoBotPlaysOnAServer(t *testing.T) {
	t.Parallel()
	program := filepath.Join(t.TempDir(), "bot.exe")
	if output, err := exec.Command("go", "build", "-o", program, "./go").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	expectGames(t, func(url string) []string { return []string{program, url, "mine"} })
}

// expectGames has a bot named "mine" play both sides at once, on three boards, and
// again after the server restarts.
func expectGames(t *testing.T, command func(url string) []string) {
	t.Helper()
	server, home := testbed.Start(t), t.TempDir()
	words := command(server.URL)
	var output testbed.Buffer
	bot := exec.CommandContext(t.Context(), words[0], words[1:]...)
	bot.Env = append(os.Environ(), "HOME="+home, "XDG_CONFIG_HOME="+home, "AppData="+home, "TICTACTOE_TOKEN=")
	bot.Stdout, bot.Stderr = &output, &output
	if err := bot.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _ = bot.Wait(); t.Failed() {
			t.Logf("the bot's output:\n%s", output.String())
		}
	})

	playBothSides(t, testbed.Visit(t, server.URL))
	server.Restart()
	playBothSides(t, testbed.Visit(t, server.URL))
}

func playBothSides(t *testing.T, site *testbed.Site) {
	t.Helper()
	testbed.Eventually(t, "the bot is listed", func() bool {
		var listed struct{ Bots []protocol.Player }
		site.Get("/v1/bots", &listed)
		return strings.Contains(fmt.Sprint(listed), " mine ")
	})
	host := site.Connect(site.Person("North"))
	for _, game := range []string{
		host.Create(`"X":"bot:mine","O":"bot:random","paceMs":0`),
		host.Create(`"X":"bot:random","O":"bot:mine","paceMs":0,"width":7,"height":5,"lineLength":4,"opening":[[3,2],[0,0],[6,4]]`),
		host.Create(`"X":"bot:random","O":"bot:mine","paceMs":0,"rule":"exact","opening":[[14,14]]`),
	} {
		end := host.AwaitState(game, "the end", func(s *protocol.State) bool { return s.Status.Over() })
		if end.Reason != protocol.ReasonLine && end.Reason != protocol.ReasonFull {
			t.Errorf("a game ended by %s: %s", end.Reason, end.Detail)
		}
	}
}
