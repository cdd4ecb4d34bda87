//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/tictactoe/tictactoe/internal/cli/load"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// The servers.
const (
	ours      = "ours"
	colyseus  = "colyseus"
	durable   = "colyseus+sqlite"
	boardGame = "boardgame.io"
	relay     = "relay"
)

var allServers = []string{boardGame, colyseus, durable, relay, ours}

// isOurs reports whether a server is this tree's, or the path of another build.
func isOurs(server string) bool {
	return server == ours || !slices.Contains(allServers, server)
}

func dialect(server, url string) load.Dialect {
	switch server {
	case colyseus, durable:
		return colyseusDialect(url)
	case boardGame:
		return boardgameDialect(url)
	case relay:
		return relayDialect(url)
	default:
		return load.Native(url, &protocol.Clock{InitialMs: 600_000, IncrementMs: 2000})
	}
}

// bench is the programs and the cores that the runs use.
type bench struct {
	options
	work                 string // a folder that is removed at the end
	node                 string // its version, if a peer runs
	serverCore, loadCore int
}

// prepare builds and installs the servers.
func (b *bench) prepare(ctx context.Context) error {
	if err := errors.Join(b.chooseCores(), checkDisk(b.work)); err != nil {
		return err
	}
	module, err := output(ctx, "", "go", "env", "GOMOD")
	if err != nil {
		return err
	}
	root := filepath.Dir(module)
	build := []string{"env", "CGO_ENABLED=0", "go", "build", "-o", b.work, "./cmd/tictactoe", "./internal/dev/compare/relay"} // as a release is
	if _, err := output(ctx, root, build...); err != nil {
		return err
	}
	if !slices.ContainsFunc(b.Servers, func(server string) bool { return server != relay && !isOurs(server) }) {
		return nil
	}
	b.node, _ = output(ctx, "", "node", "--version")
	var major int
	if _, err := fmt.Sscanf(b.node, "v%d", &major); err != nil || major < 22 {
		return fmt.Errorf("the peers need Node.js 22 or later on PATH, not %q", b.node)
	}
	// Not in the source tree, where ./... would find Go code among the packages.
	if err := os.CopyFS(b.work, os.DirFS(filepath.Join(root, "internal", "dev", "compare", "peers"))); err != nil {
		return err
	}
	_, err = output(ctx, b.work, "npm", "ci", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund")
	return err
}

func (b *bench) chooseCores() error {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		return err
	}
	if allowed.Count() < 2 {
		return errors.New("the server and the load need a core each")
	}
	var cores []int
	for core := 0; len(cores) < allowed.Count(); core++ {
		if allowed.IsSet(core) {
			cores = append(cores, core)
		}
	}
	b.loadCore, b.serverCore = cores[0], cores[len(cores)-1]
	return nil
}

func checkDisk(folder string) error {
	var disk unix.Statfs_t
	if err := unix.Statfs(folder, &disk); err != nil {
		return err
	}
	if disk.Type == unix.TMPFS_MAGIC {
		return fmt.Errorf("%s is in memory, where a sync costs nothing; choose a disk with --dir", filepath.Dir(folder))
	}
	return nil
}

// pin confines this process, which is the load, to its core.
func (b *bench) pin(ctx context.Context) error {
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(400) // its pauses would count against the server
	_, err := output(ctx, "", "taskset", "-a", "-p", "-c", strconv.Itoa(b.loadCore), strconv.Itoa(os.Getpid()))
	return err
}

func (b *bench) command(server, database string, v rules.Variant) []string {
	board := []string{strconv.Itoa(v.Width), strconv.Itoa(v.Height), strconv.Itoa(v.LineLength)}
	switch server {
	case colyseus:
		return append([]string{"node", filepath.Join(b.work, "colyseus.js")}, board...)
	case durable:
		return slices.Concat([]string{"node", filepath.Join(b.work, "colyseus.js")}, board, []string{database})
	case boardGame:
		return append([]string{"node", filepath.Join(b.work, "boardgame.js")}, board...)
	case relay:
		return []string{filepath.Join(b.work, "relay")}
	}
	if server == ours {
		server = filepath.Join(b.work, "tictactoe")
	}
	// Every limit is checked. Only those that one address would reach are raised.
	command := []string{
		server, "serve", "--addr", "127.0.0.1:0", "--db", database,
		"--max-connections=100000", "--max-connections-per-address=100000", "--max-players-per-address=100000",
	}
	if b.Profile != "" {
		command = append(command, "--metrics-addr", "127.0.0.1:0")
	}
	return command
}

// hardware describes the machine in a sentence.
func (b *bench) hardware() string {
	kernel, _ := os.ReadFile("/proc/sys/kernel/osrelease")
	var kib float64
	_, _ = fmt.Sscan(procField("meminfo", "MemTotal"), &kib)
	text := fmt.Sprintf("%s, %d cores, %.0f GiB, Linux %s, %s",
		procField("cpuinfo", "model name"), runtime.NumCPU(), kib/(1<<20), strings.TrimSpace(string(kernel)), runtime.Version())
	if b.node != "" {
		text += ", Node.js " + b.node
	}
	return text + "."
}

func output(ctx context.Context, folder string, command ...string) (string, error) {
	program := exec.CommandContext(ctx, command[0], command[1:]...)
	program.Dir, program.Stderr = folder, os.Stderr
	text, err := program.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", strings.Join(command, " "), err)
	}
	return strings.TrimSpace(string(text)), nil
}
