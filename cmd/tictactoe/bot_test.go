package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

const againstMine = `"O":"bot:mine"`

// runningBot is "tictactoe bot", under the name "mine".
type runningBot struct {
	t   *testing.T
	cmd *exec.Cmd
	log testbed.Buffer
}

func startBot(t *testing.T, server, home string, args ...string) *runningBot {
	t.Helper()
	b := &runningBot{t: t, cmd: exec.Command(testbed.Binary(t), append([]string{"bot", server, "--name", "mine"}, args...)...)}
	b.cmd.Env = append(os.Environ(), "HOME="+home, "XDG_CONFIG_HOME="+home, "AppData="+home, "TICTACTOE_TOKEN=")
	b.cmd.Stderr = &b.log
	if err := b.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if b.cmd.ProcessState == nil {
			b.interrupt()
		}
		if t.Failed() {
			t.Logf("the bot's log:\n%s", b.log.String())
		}
	})
	b.awaitLog("connected to "+server+" as mine", 1)
	return b
}

func (b *runningBot) awaitLog(text string, times int) {
	b.t.Helper()
	testbed.Eventually(b.t, "the bot logs "+text, func() bool { return strings.Count(b.log.String(), text) == times })
}

func (b *runningBot) interrupt() {
	b.t.Helper()
	defer time.AfterFunc(testbed.Timeout, func() { _ = b.cmd.Process.Kill() }).Stop()
	_ = b.cmd.Process.Signal(os.Interrupt)
	if err := b.cmd.Wait(); err != nil {
		b.t.Errorf("Ctrl-C gave %v", err)
	}
}

func awaitStatus(c *testbed.Client, game string, status protocol.Status) *protocol.State {
	return c.AwaitState(game, string(status), func(s *protocol.State) bool { return s.Status == status })
}

func TestABotPlaysAnEngineThroughARestartOfTheServer(t *testing.T) {
	t.Parallel()
	server, engine, logs := testbed.Start(t), testbed.NewEngine(t, "ignores-end"), t.TempDir()
	bot := startBot(t, server.URL, t.TempDir(), append([]string{"--log-dir", logs, "--think", "20s", "--"}, engine.Command...)...)
	site := testbed.Visit(t, server.URL)
	north := site.Person("North")
	x := site.Connect(north)
	game := x.Create(againstMine)
	x.Await(game, 2)
	x.Move(game, 0, 2)
	x.Await(game, 4)

	server.Restart()
	bot.awaitLog("connected to", 2)
	x = site.Connect(north)
	x.Do("watch", game, "")
	x.Move(game, 1, 2)
	x.Await(game, 6)
	x.Move(game, 1, 1)
	bot.awaitLog("/g/"+game+": mine beat North (line)\n", 1)

	bot.interrupt()
	engine.ExpectGone()
	if dialogue, err := os.ReadFile(filepath.Join(logs, "mine.log")); !regexp.MustCompile(game + ` > TURN 1,1\n\S+ 2 ` + game + ` < 2,0\n.* > END\n$`).Match(dialogue) {
		t.Errorf("the dialogue is %q, %v", dialogue, err)
	}
}

// thinkingForEver returns a bot whose engine has been asked for the first move.
func thinkingForEver(t *testing.T, server, home string) (bot *runningBot, engine *testbed.Engine, o *testbed.Client, game string) {
	t.Helper()
	engine = testbed.NewEngine(t, "never-moves")
	bot = startBot(t, server, home, append([]string{"--log-dir", home, "--think", "1h", "--"}, engine.Command...)...)
	site := testbed.Visit(t, server)
	o = site.Connect(site.Person("North"))
	game = o.Create(`"X":"bot:mine","O":"me"`)
	testbed.Eventually(t, "the engine thinks", func() bool {
		dialogue, _ := os.ReadFile(filepath.Join(home, "mine.log"))
		return strings.Contains(string(dialogue), "BEGIN")
	})
	return bot, engine, o, game
}

func TestABotThatIsStoppedInMidTurnForfeitsNothingAndComesBack(t *testing.T) {
	t.Parallel()
	server, home := testbed.Start(t), t.TempDir()
	bot, engine, o, game := thinkingForEver(t, server.URL, home)
	bot.interrupt()
	engine.ExpectGone()

	startBot(t, server.URL, home, "easy")
	if state := o.Await(game, 3); state.Status != protocol.Play || len(state.Moves) != 1 {
		t.Errorf("the game is %+v", state)
	}
}

func TestABotDeclinesGamesAndRematchesBeyondItsConcurrency(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	bot := startBot(t, server.URL, t.TempDir(), "random", "--concurrency", "1")
	site := testbed.Visit(t, server.URL)
	x := site.Connect(site.Person("North"))
	first := x.Create(againstMine)
	awaitStatus(x, first, protocol.Play)
	awaitStatus(x, x.Create(againstMine), protocol.Aborted)
	bot.awaitLog("declined: already playing as many games as --concurrency 1 allows", 1)

	x.Do("resign", first, "")
	bot.awaitLog("mine beat North (resign)", 1)
	awaitStatus(x, x.Create(againstMine), protocol.Play)
	x.Do("offer", first, `"seq":3,"what":"rematch"`)
	if state := x.Await(first, 5); state.Rematch != "" || len(state.Offers) > 0 {
		t.Errorf("the offer of a rematch led to %+v", state)
	}
	bot.awaitLog("mine beat North (resign)", 1)
}

func TestABotDeclinesBoardsThatItsEngineCannotPlay(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	bot := startBot(t, server.URL, t.TempDir(), append([]string{"--concurrency", "1", "--"}, testbed.NewEngine(t, "five-only").Command...)...)
	site := testbed.Visit(t, server.URL)
	x := site.Connect(site.Person("North"))
	awaitStatus(x, x.Create(againstMine), protocol.Aborted)
	bot.awaitLog("declined: the engine cannot play 3×3, 3 in a row", 1)
	awaitStatus(x, x.Create(againstMine+`,"width":5,"height":5,"lineLength":5`), protocol.Play)
}

func TestAnEnginesFaultIsTheDetailOfItsForfeit(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	bot := startBot(t, server.URL, t.TempDir(), append([]string{"--"}, testbed.NewEngine(t, "exits").Command...)...)
	site := testbed.Visit(t, server.URL)
	o := site.Connect(site.Person("North"))
	state := awaitStatus(o, o.Create(`"X":"bot:mine","O":"me"`), protocol.Win)
	if state.Reason != protocol.ReasonForfeit || !strings.HasSuffix(state.Detail, "exited in mid-turn (exit status 3)") {
		t.Errorf("the game ended by %s: %s", state.Reason, state.Detail)
	}
	bot.awaitLog("North beat mine (forfeit, "+state.Detail+")", 1)
}

func TestANewerBotOfTheSameNameReplacesTheOlder(t *testing.T) {
	t.Parallel()
	server, home := testbed.Start(t), t.TempDir()
	older := startBot(t, server.URL, home, "easy")
	startBot(t, server.URL, home, "random")
	older.awaitLog("replaced by a newer process", 1)
	if err := older.cmd.Wait(); err == nil {
		t.Error("the older exited with 0")
	}
}

func TestABotWhoseEngineCannotStartNeverConnects(t *testing.T) {
	t.Parallel()
	args := append([]string{"bot", testbed.Start(t).URL, "--name", "mine", "--"}, testbed.NewEngine(t, "exits-at-once").Command...)
	cmd := exec.CommandContext(t.Context(), testbed.Binary(t), args...)
	cmd.Env = homeAt(t.TempDir())
	if log, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(log), "no weights file") || strings.Contains(string(log), "connected") {
		t.Errorf("it gave %v: %s", err, log)
	}
}
