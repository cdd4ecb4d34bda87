package main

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
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/boardfile"
	"github.com/tictactoe/tictactoe/internal/cli/terminal"
)

// boardSources is the arguments of a command that reads boards.
type boardSources struct {
	Sources []string `arg:"" optional:"" name:"file|json|-" help:"Files, JSON, or - for standard input (the default), with one {\"lineLength\", \"board\"} document or many."`
}

// answerEach prints a line of JSON for each document, and fails at the end if
// any was not ok.
func (b *boardSources) answerEach(c console, answer func(boardfile.Document) (line any, ok bool)) (err error) {
	out := bufio.NewWriter(c.out)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	sources := b.Sources
	if len(sources) == 0 {
		sources = []string{"-"}
		if terminal.IsTerminal(c.in) {
			fmt.Fprintln(c.err, `Type documents such as {"lineLength": 3, "board": [[…]]}. Ctrl-D ends.`)
		}
	}
	for _, source := range sources {
		for document := range documentsOf(source, c.in, out) {
			began := time.Now()
			line, ok := answer(document)
			if err := encoder.Encode(line); err != nil {
				return err
			}
			if time.Since(began) > time.Millisecond { // it is worth a write of its own
				_ = out.Flush() // the next write reports any error
			}
			if !ok {
				err = errReported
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
