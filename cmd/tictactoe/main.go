// Command tictactoe is a real-time server for tic-tac-toe on any board from 3×3
// to 10×10. Run it with --help for its commands.
package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/cli/console"
)

// The exit codes, other than 0.
const (
	exitFailed = 1
	exitUsage  = 2
)

type commands struct {
	Serve      serveCommand      `cmd:"" envprefix:"TICTACTOE_" help:"Serve games to browsers, terminals and bots."`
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

	ShowVersion kong.VersionFlag `name:"version" help:"Print the version."`
}

func main() {
	os.Exit(run(arguments(os.Args), console.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}

func run(args []string, c console.Streams) (exitCode int) {
	parser := kong.Must(&commands{},
		kong.Name("tictactoe"),
		kong.Description("Tic-tac-toe on any board from 3×3 to 10×10."),
		kong.Writers(c.Out, c.Err),
		kong.BindToProvider(console.UntilSignal), // only for a command that takes a context
		kong.Bind(c),
		serveDefaults(),
		kong.Vars{"bots": strings.Join(bots.HouseNames(), ", "), "version": "tictactoe " + version()},
	)
	call, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(c.Err, "tictactoe: %s (see tictactoe --help)\n", withoutPasswords(err))
		return exitUsage
	}
	err = call.Run()
	if err == nil {
		return 0
	}
	if !errors.Is(err, console.ErrReported) {
		fmt.Fprintf(c.Err, "tictactoe: %s\n", withoutPasswords(err))
	}
	return exitFailed
}

var password = regexp.MustCompile(`(\w:/+[^\s:/@]+:)\S+(@)|(password=)[^\s&]+`)

// withoutPasswords hides the password in an error that quotes a mistyped argument,
// since errors end up in logs.
func withoutPasswords(err error) string {
	return password.ReplaceAllString(err.Error(), "$1$3…$2")
}

// release is set by the linker in a packaged build.
var release string

type versionCommand struct{}

func (versionCommand) Run(c console.Streams) error {
	_, err := fmt.Fprintln(c.Out, "tictactoe", version())
	return err
}

func version() string {
	if release != "" {
		return release
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}
