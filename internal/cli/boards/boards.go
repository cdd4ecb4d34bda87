// Package boards is the commands check and solve, which answer each board of their
// input with a line of JSON.
package boards

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/boardfile"
	"github.com/tictactoe/tictactoe/internal/cli/console"
)

// Check prints each board's verdict. A source is a file, JSON, or "-" for c.In.
func Check(c console.Streams, sources []string) error {
	return answerEach(c, sources, func(document boardfile.Document) (any, bool) {
		verdict := document.Check()
		return verdict, verdict.Error == ""
	})
}

// Solve is like Check, and adds the best move that it finds within think.
func Solve(c console.Streams, sources []string, think time.Duration) error {
	return answerEach(c, sources, func(document boardfile.Document) (any, bool) {
		solution := boardfile.Solve(context.Background(), document, think)
		return solution, solution.Error == ""
	})
}

// answerEach prints a line of JSON for each document, and fails at the end if
// any was not ok.
func answerEach(c console.Streams, sources []string, answer func(boardfile.Document) (line any, ok bool)) (err error) {
	out := bufio.NewWriter(c.Out)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	if len(sources) == 0 {
		sources = []string{"-"}
		if console.IsTerminal(c.In) {
			fmt.Fprintln(c.Err, `Type documents such as {"lineLength": 3, "board": [[…]]}. Ctrl-D ends.`)
		}
	}
	for _, source := range sources {
		for document := range documentsOf(source, c.In, out) {
			began := time.Now()
			line, ok := answer(document)
			if err := encoder.Encode(line); err != nil {
				return err
			}
			if time.Since(began) > time.Millisecond { // show a slow answer at once
				_ = out.Flush() // the next write reports any error
			}
			if !ok {
				err = console.ErrReported
			}
		}
	}
	if flushErr := out.Flush(); flushErr != nil {
		return flushErr
	}
	return err
}

// looksLikeJSON tells a document, even a broken one, from the name of a missing
// file: it has a key, or begins with a bracket and has no extension or folder.
var looksLikeJSON = regexp.MustCompile(`(?s)\{.*:|^\s*[{[][^./]*$`)

func documentsOf(source string, stdin io.Reader, out *bufio.Writer) iter.Seq[boardfile.Document] {
	if source == "-" {
		return boardfile.Read("", flushingReader{stdin, out})
	}
	return func(yield func(boardfile.Document) bool) {
		file, err := os.Open(source)
		switch {
		case err == nil:
			defer file.Close()
			boardfile.Read(source, flushingReader{file, out})(yield)
		case looksLikeJSON.MatchString(source):
			boardfile.Read("", strings.NewReader(source))(yield)
		default:
			if pathError, ok := errors.AsType[*fs.PathError](err); ok {
				err = pathError.Err
			}
			yield(boardfile.Document{Err: fmt.Errorf("cannot open %s: %w", source, err)})
		}
	}
}

// flushingReader shows the answers so far before it waits for more input.
type flushingReader struct {
	in  io.Reader
	out *bufio.Writer
}

func (r flushingReader) Read(data []byte) (int, error) {
	_ = r.out.Flush() // the next write reports any error
	return r.in.Read(data)
}
