// Command tictactoe is a real-time server for tic-tac-toe on any board from 3×3
// to 10×10. Run it with --help for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/tictactoe/tictactoe/bots"
)

// The exit codes, other than 0.
const (
	exitFailed    = 1
	exitWrongCall = 2
)

// errReported fails a command that has already said why.
var errReported = errors.New("failed")

type commands struct {
	Serve      serveCommand      `cmd:"" help:"Serve games to browsers, terminals and bots."`
	Play       playCommand       `cmd:"" help:"Play in the terminal, here or on a server."`
	Watch      watchCommand      `cmd:"" help:"Watch a game on a server."`
	Check      checkCommand      `cmd:"" help:"Say whether boards are valid, and how they stand."`
	Solve      solveCommand      `cmd:"" help:"Find the best move on boards, and who wins where that can be proved."`
	Tournament tournamentCommand `cmd:"" help:"Have bots play each other, and rate them."`
	Bot        botCommand        `cmd:"" help:"Keep a house bot, or an engine of your own, connected to a server."`
	Engine     engineCommand     `cmd:"" help:"Play a house bot for a Gomocup manager, on standard input and output."`
	Load       loadCommand       `cmd:"" help:"Play many games on a server, check them, and measure its speed."`
	Admin      adminCommand      `cmd:"" help:"Find, rename, ban or delete a player, even while servers run."`
	Backup     backupCommand     `cmd:"" help:"Copy an SQLite database, even one in use."`
	Migrate    migrateCommand    `cmd:"" help:"Carry an SQLite database over to PostgreSQL."`
	Version    versionCommand    `cmd:"" help:"Print the version."`
}

// console is a command's standard streams. Results go to out, and logs to err.
type console struct {
	in       io.Reader
	out, err io.Writer
}

func main() {
	os.Exit(run(arguments(os.Args), console{os.Stdin, os.Stdout, os.Stderr}))
}

// untilSignal is called only for a command that takes a context. Any other is
// ended by the first signal, and those by the second.
func untilSignal() context.Context {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stop)
	return ctx
}

func run(args []string, c console) (exitCode int) {
	parser := kong.Must(&commands{},
		kong.Name("tictactoe"),
		kong.Description("Tic-tac-toe on any board from 3×3 to 10×10."),
		kong.Writers(c.out, c.err),
		kong.BindToProvider(untilSignal),
		kong.Bind(c),
		serveDefaults(),
		kong.Vars{"bots": strings.Join(bots.HouseNames(), ", ")},
	)
	call, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(c.err, "tictactoe: %s (see tictactoe --help)\n", withoutPasswords(err))
		return exitWrongCall
	}
	if err = call.Run(); err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintf(c.err, "tictactoe: %s\n", withoutPasswords(err))
	}
	return exitFailed
}

var password = regexp.MustCompile(`(\w:/+[^\s:/@]+:)\S+(@)|(password=)[^\s&]+`)

// withoutPasswords is for errors that quote a mistyped argument, and end up in logs.
func withoutPasswords(err error) string {
	return password.ReplaceAllString(err.Error(), "$1$3…$2")
}
