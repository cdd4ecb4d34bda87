// Package boards is the commands check and solve, which answer each board of their
// input with a line of JSON.
package boards

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"regexp"
	"strings"

	"github.com/tictactoe/tictactoe/internal/cli/boardfile"
	"github.com/tictactoe/tictactoe/internal/cli/console"
	"github.com/tictactoe/tictactoe/rules"
)

// Input is the boards to answer.
type Input struct {
	Sources []string   // each a file, JSON, or "-" for standard input
	Rule    rules.Rule // of a document that names none
}

// Check prints each board's verdict. It fails at the end if any board was an error.
func Check(c console.Streams, input Input) (err error) {
	out := bufio.NewWriter(c.Out)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	flush := func() { _ = out.Flush() } // the next write reports any error
	for document := range documents(c, input, flush) {
		verdict := document.Check()
		if err := encoder.Encode(verdict); err != nil {
			return err
		}
		if verdict.Error != "" {
			err = console.ErrReported
		}
	}
	if flushErr := out.Flush(); flushErr != nil {
		return flushErr
	}
	return err
}

// documents yields those of every source, and calls flush before it waits for input.
func documents(c console.Streams, input Input, flush func()) iter.Seq[boardfile.Document] {
	if len(input.Sources) == 0 {
		input.Sources = []string{"-"}
		if console.IsTerminal(c.In) {
			fmt.Fprintln(c.Err, `Type documents such as {"lineLength": 3, "board": [[…]]}. Ctrl-D ends.`)
		}
	}
	return func(yield func(boardfile.Document) bool) {
		for _, source := range input.Sources {
			for document := range documentsOf(source, input.Rule, c.In, flush) {
				wanted := yield(document)
				if !wanted {
					return
				}
			}
		}
	}
}

// looksLikeJSON tells a document, even a broken one, from the name of a missing
// file: it has a key, or begins with a bracket and has no extension or folder.
var looksLikeJSON = regexp.MustCompile(`(?s)\{.*:|^\s*[{[][^./]*$`)

func documentsOf(source string, rule rules.Rule, stdin io.Reader, flush func()) iter.Seq[boardfile.Document] {
	if source == "-" {
		return boardfile.Read("", flushingReader{stdin, flush}, rule)
	}
	return func(yield func(boardfile.Document) bool) {
		file, err := os.Open(source)
		switch {
		case err == nil:
			defer file.Close()
			boardfile.Read(source, flushingReader{file, flush}, rule)(yield)
		case looksLikeJSON.MatchString(source):
			boardfile.Read("", strings.NewReader(source), rule)(yield)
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
	in    io.Reader
	flush func()
}

func (r flushingReader) Read(data []byte) (int, error) {
	r.flush()
	return r.in.Read(data)
}
