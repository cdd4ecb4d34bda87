package boardfile

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/tictactoe/tictactoe/rules"
)

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		clean, pretty, "[" + clean + ",{a:'\\u00e9'/**/,}]", "\xff\xfe{\x00", clean[:40] + "\n#\n" + clean,
		clean[:35], "/*", "[" + clean, `{"a":"\"}\\","board":[["\u0058","O","X"],["","X",""],["","",""]],"lineLength":3}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		got := verdicts(bytes.NewReader(input))
		if len(got) == 0 || len(got) > len(input)+1 || slices.Contains(got, "") {
			t.Fatalf("gave %q", got)
		}
		if slowly := verdicts(iotest.OneByteReader(bytes.NewReader(input))); !slices.Equal(got, slowly) {
			t.Fatalf("gave %q at once, and %q byte by byte", got, slowly)
		}
		if strict, ok := readStrictly(input); ok {
			read := slices.Collect(Read("", bytes.NewReader(input), rules.Classic))
			want := rules.Check(strict.Board, strict.LineLength)
			if len(read) != 1 || read[0].Check().Status != want.Status || want.Error == "" && !reflect.DeepEqual(read[0], strict) {
				t.Fatalf("gave %v, want %v, which is %v", read, strict, want)
			}
		}
		if !bytes.ContainsAny(input, "\r\n") {
			checkThatTheNextLineIsRead(t, string(input))
		}
	})
}

func checkThatTheNextLineIsRead(t *testing.T, line string) {
	for _, indent := range []string{"", " ", "\t\t", "\uFEFF"} {
		// The blanks keep the line from choosing another encoding.
		got := verdicts(strings.NewReader("   \n" + line + "\n" + indent + clean))
		// Only the end of the input shows that a list which the line opens is not closed.
		if strings.Contains(line, "[") && strings.HasSuffix(got[len(got)-1], "this list has no closing ]") {
			got = got[:len(got)-1]
		}
		if len(got) == 0 || got[len(got)-1] != "PLAY" {
			t.Fatalf("before a good line indented by %q, gave %q", indent, got)
		}
	}
}

// readStrictly is encoding/json's reading of one document that needs no
// leniency, is within the limits, and has each of its two keys exactly once.
func readStrictly(input []byte) (d Document, ok bool) {
	brackets := bytes.Count(input, []byte("[")) + bytes.Count(input, []byte("{"))
	if len(input) > maxDocumentBytes || brackets > maxDepth || !json.Valid(input) {
		return d, false
	}
	decoder := json.NewDecoder(bytes.NewReader(input))
	if opener, _ := decoder.Token(); opener != json.Delim('{') {
		return d, false
	}
	missing := map[string]any{"lineLength": &d.LineLength, "board": &d.Board}
	for decoder.More() {
		token, _ := decoder.Token()
		key := token.(string)
		into := missing[key]
		delete(missing, key)
		if plain := normalizeKey(key); plain != "linelength" && plain != "board" {
			into = new(json.RawMessage)
		}
		if into == nil || decoder.Decode(into) != nil {
			return d, false
		}
	}
	lenient := func(cell string) bool { return cell == "x" || cell == "o" || strings.ContainsFunc(cell, isBlank) }
	return d, len(missing) == 0 && !slices.ContainsFunc(slices.Concat(d.Board...), lenient)
}
