// Command tictactoe is a real-time server for tic-tac-toe on any board from 3×3
// to 10×10. Run it with --help for its commands.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

// The exit codes, other than 0.
const (
	exitFailed    = 1
	exitWrongCall = 2
)

type commands struct {
	Serve   serveCommand   `cmd:"" help:"Serve games to browsers, terminals and bots."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

// console is a command's standard streams. Results go to out, and logs to err.
type console struct {
	in       io.Reader
	out, err io.Writer
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(run(ctx, os.Args[1:], console{os.Stdin, os.Stdout, os.Stderr}))
}

func run(ctx context.Context, args []string, c console) (exitCode int) {
	parser := kong.Must(&commands{},
		kong.Name("tictactoe"),
		kong.Description("Tic-tac-toe on any board from 3×3 to 10×10."),
		kong.Writers(c.out, c.err),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(c),
		serveDefaults(),
	)
	call, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(c.err, "tictactoe: %v (see tictactoe --help)\n", err)
		return exitWrongCall
	}
	if err := call.Run(); err != nil {
		fmt.Fprintf(c.err, "tictactoe: %v\n", err)
		return exitFailed
	}
	return 0
}
