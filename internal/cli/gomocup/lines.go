package gomocup

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
)

// maxLineBytes is where a line is cut. Only a folder's name could be longer.
const maxLineBytes = 1 << 10

// line is one line of the protocol: its first word, in upper case, and the rest.
type line struct {
	word, rest string
}

func parseLine(text string) line {
	word, rest, _ := strings.Cut(strings.Join(strings.Fields(text), " "), " ")
	return line{strings.ToUpper(word), rest}
}

func (l line) String() string {
	return strings.TrimSpace(l.word + " " + l.rest)
}

// readLines sends the lines of input until ctx ends. It closes lines when the
// input ends or fails: either way, its writer has gone.
func readLines(ctx context.Context, input io.Reader, lines chan<- line) {
	defer close(lines)
	for text := range textLines(input) {
		select {
		case lines <- parseLine(text):
		case <-ctx.Done():
			return
		}
	}
}

// textLines yields each line that is not blank, whether it ends in CR, LF or both.
func textLines(input io.Reader) iter.Seq[string] {
	return func(yield func(string) bool) {
		reader := bufio.NewReader(input)
		for {
			text, err := readLine(reader)
			text = strings.TrimPrefix(text, "\uFEFF")
			stopped := strings.TrimSpace(text) != "" && !yield(text)
			if stopped || err != nil {
				return
			}
		}
	}
}

func readLine(reader io.ByteReader) (string, error) {
	var text []byte
	for {
		c, err := reader.ReadByte()
		if err != nil || c == '\r' || c == '\n' {
			return string(text), err
		}
		if len(text) < maxLineBytes {
			text = append(text, c)
		}
	}
}

// parseNumbers reads whole numbers in a form such as "x,y".
func parseNumbers(text, form string) ([]int, error) {
	var numbers []int
	parts := strings.Split(text, ",")
	for _, part := range parts {
		if number, err := strconv.Atoi(strings.TrimSpace(part)); err == nil {
			numbers = append(numbers, number)
		}
	}
	if len(numbers) != len(parts) || len(parts) != strings.Count(form, ",")+1 {
		return nil, fmt.Errorf("expected %s in whole numbers, not %.40q", form, text)
	}
	return numbers, nil
}
