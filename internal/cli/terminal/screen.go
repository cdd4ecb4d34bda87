// Package terminal is the game at the command line, here or on a server.
package terminal

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/tictactoe/tictactoe/internal/cli/console"
)

// maxLineBytes is how much of a line is kept. The rest is read and dropped.
const maxLineBytes = 1 << 20

// maxLinesAhead is how far a script is read ahead, in order to see its end.
const maxLinesAhead = 256

// Screen prints lines and prompts, and reads the answers.
type Screen struct {
	out   io.Writer
	color bool
	typed bool // the input is a person's, and is echoed, rather than a script

	// lines is closed at the end of input. Nothing is read until it is first
	// called, and its goroutine lasts until the input or the process ends.
	lines func() <-chan string

	prompt string // on show, and waiting for its answer
	input  lineQueue
}

// lineQueue is the input that has been read, and not yet used.
type lineQueue struct {
	ahead []string // lines that wait for their prompts
	ended bool     // the input has ended
}

// NewScreen returns a screen that reads in and writes out.
func NewScreen(in io.Reader, out io.Writer) *Screen {
	return &Screen{
		out: out, color: console.WantsColor(out), typed: console.IsTerminal(in),
		lines: sync.OnceValue(func() <-chan string {
			lines := make(chan string)
			go readLines(bufio.NewReader(in), lines)
			return lines
		}),
	}
}

func readLines(in *bufio.Reader, lines chan<- string) {
	defer close(lines)
	var line []byte
	for {
		part, more, err := in.ReadLine()
		if err != nil {
			return
		}
		if len(line) < maxLineBytes {
			line = append(line, part...)
		}
		if !more {
			lines <- strings.TrimSpace(strings.TrimPrefix(string(line), "\uFEFF"))
			line = line[:0]
		}
	}
}

// nextLine returns where the next line for the queue comes from, or nil if none is wanted.
func (s *Screen) nextLine() <-chan string {
	if s.input.ended || len(s.input.ahead) >= maxLinesAhead {
		return nil
	}
	return s.lines()
}

func (s *Screen) queueLine(line string, ok bool) {
	s.input.ended = !ok
	if ok {
		s.input.ahead = append(s.input.ahead, line)
		if s.typed {
			s.answered()
		}
	}
}

// say prints a line. Names and messages may be a server's, so nothing in it can
// move the cursor or change the terminal.
func (s *Screen) say(format string, args ...any) {
	s.print(console.StripControls(fmt.Sprintf(format, args...)) + "\n")
}

func (s *Screen) print(text string) {
	s.endPrompt()
	fmt.Fprint(s.out, text)
}

// showPrompt leaves the cursor after a question, unless it is there already.
func (s *Screen) showPrompt(question string) {
	if s.prompt != question {
		s.print(console.StripControls(question) + " ")
		s.prompt = question
	}
}

func (s *Screen) endPrompt() {
	if s.prompt != "" {
		fmt.Fprintln(s.out)
		s.prompt = ""
	}
}

// answered must be called after a line of input is used.
func (s *Screen) answered() {
	if s.typed {
		s.prompt = "" // their Enter has ended the line
	}
	s.endPrompt()
}

// ask returns false if the person has left, by Ctrl-C or the end of input.
func (s *Screen) ask(ctx context.Context, question string) (answer string, ok bool) {
	s.showPrompt(question)
	select {
	case answer, ok = <-s.lines():
	case <-ctx.Done():
	}
	if ok {
		s.answered()
	}
	s.endPrompt()
	return answer, ok
}
