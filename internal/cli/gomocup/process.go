package gomocup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/internal/pause"
)

const (
	// An engine that prints more than this for one answer is flooding.
	maxAnswerLines = 10_000
	maxAnswerBytes = 1 << 20

	// exitGrace is the time that an engine has to exit by itself.
	exitGrace = 500 * time.Millisecond

	// pipeGrace bounds a wait on a pipe that should be ready.
	pipeGrace = 250 * time.Millisecond
)

var (
	errSilent  = errors.New("said nothing")
	errExited  = errors.New("exited")
	errFlooded = errors.New("flooded its output")
)

// process is a running engine. Any goroutine may end it.
type process struct {
	number int // tells it from the program's other processes in the logs
	logs   *logs
	game   atomic.Pointer[string] // the id of the one that it was last asked about
	child  *os.Process

	stdin, stdout, stderr *os.File

	lines     chan line    // unbuffered, so an engine that prints unasked is blocked
	printed   atomic.Int64 // bytes since the last question
	flooded   atomic.Bool
	readers   sync.WaitGroup
	lastWords lastWords // read only after end
	answered  time.Time // when the last question that it answered was asked

	exited chan struct{}
	state  *os.ProcessState // set before exited is closed

	ending  chan struct{}
	endOnce sync.Once
}

func startProcess(program Program, number int, logs *logs) (*process, error) {
	if len(program.Command) == 0 {
		return nil, errors.New("has no command")
	}
	p := &process{number: number, logs: logs, lines: make(chan line), exited: make(chan struct{}), ending: make(chan struct{})}
	cmd := exec.Command(program.Command[0], program.Command[1:]...)
	cmd.Dir, cmd.SysProcAttr = program.Dir, ownGroup()
	if err := p.start(cmd); err != nil {
		p.closePipes()
		path, cause := program.Command[0], cmp.Or(errors.Unwrap(err), err)
		return nil, explainedError{fmt.Errorf("cannot start %s: %w", filepath.Base(path), cause), fmt.Sprintf("cannot start %s: %v", path, cause)}
	}
	p.readers.Go(p.readOutput)
	p.readers.Go(p.readErrors)
	return p, nil
}

// start makes its own pipes, since exec's are closed at exit with lines unread.
func (p *process) start(cmd *exec.Cmd) error {
	var stdin, stdout, stderr *os.File
	var errs [3]error
	stdin, p.stdin, errs[0] = os.Pipe()
	p.stdout, stdout, errs[1] = os.Pipe()
	p.stderr, stderr, errs[2] = os.Pipe()
	defer closeAll(stdin, stdout, stderr)
	if err := cmp.Or(errs[:]...); err != nil {
		return err
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, stderr

	started := make(chan error)
	go func() {
		// Linux kills the child when the thread that started it ends.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		p.child = cmd.Process
		started <- err
		if err == nil {
			_ = cmd.Wait()
			killGroup(p.child)
			p.state = cmd.ProcessState
			close(p.exited)
		}
	}()
	return <-started
}

// Read is the engine's output, which fails if there is too much of it.
func (p *process) Read(buffer []byte) (int, error) {
	n, err := p.stdout.Read(buffer)
	printed := p.printed.Add(int64(n))
	if printed > maxAnswerBytes {
		p.flooded.Store(true)
		return 0, errFlooded
	}
	return n, err
}

func (p *process) readOutput() {
	defer close(p.lines)
	for text := range textLines(p) {
		p.logLine("<", text)
		select {
		case p.lines <- parseLine(text):
		case <-p.ending:
		}
	}
}

func (p *process) readErrors() {
	for text := range textLines(p.stderr) {
		p.lastWords.add(text)
		p.log(&p.logs.stderr, text)
	}
}

func (p *process) logLine(sign, text string) {
	p.log(&p.logs.dialogue, sign+" "+text)
}

func (p *process) log(file *logFile, text string) {
	game := cmp.Or(p.game.Load(), new(""))
	file.add(p.number, cmp.Or(*game, "-"), text)
}

// send ignores failure, which shows as an exit or as silence.
func (p *process) send(lines ...string) {
	for _, text := range lines {
		p.logLine(">", text)
	}
	_ = p.stdin.SetWriteDeadline(time.Now().Add(pipeGrace))
	_, _ = io.WriteString(p.stdin, strings.Join(lines, lineEnd)+lineEnd)
}

// ask sends a question, and hands each line to handle until it reports done.
func (p *process) ask(ctx context.Context, question []string, limit time.Duration, handle func(line) (done bool, err error)) error {
	asked := time.Now()
	p.printed.Store(0)
	p.send(question...)
	timeUp, stop := pause.WithTimeout(context.Background(), limit)
	defer stop()
	for range maxAnswerLines {
		select {
		case answer, open := <-p.lines:
			if !open {
				return p.whyOutputEnded()
			}
			done, err := handle(answer)
			if done {
				p.answered = asked
				return err
			}
		case <-timeUp.Done():
			return errSilent
		case <-p.ending:
			return errClosed
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return errFlooded
}

func (p *process) whyOutputEnded() error {
	if p.flooded.Load() {
		return errFlooded
	}
	select {
	case <-p.exited:
		return errExited
	case <-p.ending:
		return errClosed
	case <-time.After(moveGrace):
		return errors.New("closed its output")
	}
}

// end returns once the process and its group have been ended, by whichever call.
func (p *process) end(grace time.Duration) {
	p.endOnce.Do(func() {
		close(p.ending)
		// Killing it also frees a write to a full pipe, which on Windows has no deadline.
		kill := time.AfterFunc(grace, func() { _ = p.child.Kill() })
		defer kill.Stop()
		if grace > 0 {
			p.send("END")
		}
		closeAll(p.stdin)
		<-p.exited
		// A child that has left the group may hold the pipes open.
		giveUp := time.AfterFunc(pipeGrace, p.closePipes)
		defer giveUp.Stop()
		p.readers.Wait()
		p.closePipes()
	})
}

// explain adds what standard error says to a failure, once that has ended the process.
func (p *process) explain(failure error) error {
	if failure == nil {
		return nil
	}
	return p.lastWords.explain(failure, p.answered)
}

func (p *process) closePipes() {
	closeAll(p.stdin, p.stdout, p.stderr)
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}
