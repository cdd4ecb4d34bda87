package boardfile

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/tictactoe/tictactoe/rules"
)

const (
	rows   = `[["X","",""],["","O",""],["","",""]]`
	clean  = `{"lineLength":3,"board":` + rows + `}`
	pretty = "{\n  \"lineLength\": 3,\n  \"other\": [\n    {\"a\": 1}\n  ],\n  \"board\": [\n" +
		"    [\"X\", \"\", \"\"],\n    [\"\", \"O\", \"\"],\n    [\"\", \"\", \"\"]\n  ]\n}\n"
)

var want = Document{LineLength: 3, Board: [][]string{{"X", "", ""}, {"", "O", ""}, {"", "", ""}}}

// verdicts returns each document's status, or its error.
func verdicts(input io.Reader) (all []string) {
	for document := range Read("", input, rules.Classic) {
		verdict := document.Check()
		all = append(all, strings.TrimPrefix(string(verdict.Status)+verdict.Error, "ERROR"))
	}
	return all
}

func TestFilesAsPeopleSaveAndTypeThemReadAsTheCleanOne(t *testing.T) {
	inputs := []string{
		clean, pretty, "\uFEFF" + clean, "[" + clean + ",]", clean + "\r\n\x1a",
		strings.ReplaceAll(pretty, "\n", "\r\n"),
		strings.ReplaceAll(pretty, "\n", " // note\r"),
		strings.ReplaceAll(pretty, " ", "\u00a0"),
		`{lineLength: 3, board: [['X','',''],['','O',''],['','','']]}`,
		`{"BOARD":` + rows + `,"LineLength":"3"}`,
		`{line_length:3.0, "Board":[["x"," ",null,],["\t"," o ",""],["","",""],],}`,
		"# a board\n/* {\n */{/**/\"lineLength\"/* * */:// }\n\" 3.0 \",\"board\":" + rows + "} // the end",
		`{"lineLength":3e0,"bo\u0061rd":[["\u0058","",""],["","O",""],["","",""]]}`,
		`{"type":"state","players":{"X":{"name":"}\"'//\\ é` + "\xe9" + `","board":7},"O":null},"n":[-1.5e3,true],` + clean[1:],
	}
	for _, e := range []encoding.Encoding{
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		encoded, _ := e.NewEncoder().String(pretty)
		inputs = append(inputs, encoded)
	}
	for _, input := range inputs {
		if got := slices.Collect(Read("", iotest.OneByteReader(strings.NewReader(input)), rules.Classic)); !reflect.DeepEqual(got, []Document{want}) {
			t.Errorf("%q gave %v", input, got)
		}
	}
}

func TestOtherEncodingsAreRefusedWithTheCause(t *testing.T) {
	for _, e := range []encoding.Encoding{
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM),
	} {
		for _, text := range []string{clean, pretty, "[" + clean + "]", "\n" + clean + "\n" + clean} {
			encoded, _ := e.NewEncoder().String(text)
			for _, got := range verdicts(strings.NewReader(encoded)) {
				if !strings.HasSuffix(got, "with a byte-order mark; save it as UTF-8") {
					t.Errorf("%q in %v gave %q", text, e, got)
				}
			}
		}
	}
}

func TestAnythingElseIsAnErrorWithItsCauseAndPlace(t *testing.T) {
	for input, want := range map[string]string{
		"// nothing":                    "the input is empty",
		"hello":                         "line 1, column 1: expected the { that begins a document, not 'h'",
		"\uFEFF\r\n\r\n é":              "line 3, column 2: expected the {",
		"\n\uFEFF \uFEFF?":              "line 2, column 2: expected the {",
		"\x89PNG":                       "not text in UTF-8 or UTF-16",
		rows:                            "line 1, column 1: a list is not a document",
		`[]`:                            "a list is not a document",
		`{}`:                            `line 1, column 1: this document has no "board"`,
		`{board:[[],[],[],[]]}`:         `this document has no "lineLength"`,
		`{board:[],BOARD:[]}`:           `line 1, column 17: "board" is given twice`,
		`{lineLength:3.5}`:              `line 1, column 13: "lineLength" must be a whole number from 3 to 10, not 3.5`,
		`{lineLength:"three"}`:          `not "three"`,
		`{lineLength:null}`:             `not null`,
		`{lineLength:1e99}`:             `not 1e99`,
		`{board:"X"}`:                   `"board" must be a list of rows`,
		`{board:[[],"XO "]}`:            `line 1, column 12: row 2 must be a list of cells`,
		`{board:[[X]]}`:                 `line 1, column 10: "X" is not a value; put text in quotes`,
		`{board:[["X",,"O"]]}`:          `line 1, column 14: expected a value, not ','`,
		`{board:[["X" "O"]]}`:           `line 1, column 14: expected a comma or ], not '"'`,
		`{board:[[“X”]]}`:               `the curly quote “`,
		`{board:[["X]]}`:                `line 1, column 10: this text has no closing "`,
		`{a:"C:\games"}`:                `line 1, column 7: this \ begins no escape`,
		`{board [] }`:                   `expected a colon`,
		`{board:[`:                      `line 1, column 9: expected a value, but the input ends`,
		"/* open":                       `line 1, column 1: this comment has no closing */`,
		"{a:" + strings.Repeat("[", 99): `nested more than 32 deep`,

		strings.Replace(clean, `"O"`, `0`, 1):     `row 2, cell 2 must be "", "X" or "O", not "0"`,
		strings.Replace(clean, `"O"`, `["O"]`, 1): `row 2, cell 2 must be`,
		strings.Replace(clean, `3`, `"4"`, 1):     `at most the shorter side, 3, not 4`,
	} {
		if got := verdicts(strings.NewReader(input)); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%q gave %q, want %s", input, got, want)
		}
	}
}

func TestABadDocumentIsOneErrorAndDoesNotStopTheRest(t *testing.T) {
	bad := []string{
		`[[X,O,X],[O,X,O],[X,O,X]]`, `[[X,O,X],[O,X`, "[[X,O,X],\n [O,X,O],\n [X,O,X]]", "[\n[1],\n[2]\n]",
		`["X","",""],["","",""]]}`, `{"lineLength":3},"board":` + rows + `}`, `{bad} {worse}`, "/* open", "bad // " + clean,
		"hello", "7", `"text"`, "}", "]", rows, "{bad}", "/ x", clean[:len(clean)-1] + "]}",
		`{"a":"` + strings.Repeat("a", 200<<10) + `",` + clean[1:],
		strings.Replace(pretty, `"O",`, `"O"`, 1),
		strings.Replace(strings.ReplaceAll(pretty, `"`, ""), "\n}", "", 1),
		strings.Replace(strings.ReplaceAll(pretty, "  ", ""), `{"a": 1}`, "?", 1),
	}
	for cut := 1; cut < len(clean); cut++ {
		bad = append(bad, clean[:cut])
	}
	for _, document := range bad {
		for _, next := range []string{clean, pretty, " " + clean, "\t" + pretty, "\uFEFF" + clean, "[" + clean + "]"} {
			got := verdicts(strings.NewReader(strings.Join([]string{clean, document, document, next, next}, "\n")))
			if len(got) != 5 || got[0]+got[3]+got[4] != "PLAYPLAYPLAY" || !strings.HasPrefix(got[1], "line ") || !strings.HasPrefix(got[2], "line ") {
				t.Errorf("%.200q gave %.200q", document, got)
			}
		}
	}
}

func TestManyDocuments(t *testing.T) {
	const broken = `{"lineLength":3 "board":[]}`
	for input, want := range map[string]string{
		clean + clean + " " + pretty + ",\uFEFF" + clean:         "[PLAY PLAY PLAY PLAY]",
		"[" + clean + "," + broken + ", " + clean + "]" + clean:  `[PLAY line 1, column 80: expected a comma or }, not '"' PLAY PLAY]`,
		"[\n {\n  a b\n },\n " + clean + ",\n " + broken + "\n]": `[line 3, column 5: expected a colon, not 'b' PLAY line 6, column 18: expected a comma or }, not '"']`,
		"[" + clean:                             "[PLAY line 1, column 1: this list has no closing ]]",
		"{\"board\":[\n" + clean + "\n" + clean: "[line 1, column 1: this document is cut short: it has no closing } PLAY PLAY]",
	} {
		if got := fmt.Sprint(verdicts(strings.NewReader(input))); got != want {
			t.Errorf("%q gave %s", input, got)
		}
	}
}

func TestNoGoodDocumentIsLostToABadOne(t *testing.T) {
	expand := strings.NewReplacer("G", clean, "CUT", clean[:35], "BAD", strings.Replace(clean, `"X"`, `"X`, 1))
	for input, want := range map[string]string{ // P for PLAY, and e for an error
		"CUT\n G\n G\n\tG\nG\n":     "ePPPP",
		"CUT\n\uFEFFG\n\uFEFFG\n":   "ePP",
		"CUT\n/* b */ G\nG":         "ePP",
		"CUT\n// G\n/*\nG\n*/\nG":   "eP",
		"CUT\n CUT\n G":             "eeP",
		"CUT\n [G,G]\nG":            "ePPP",
		"CUTG G":                    "ePP",
		"/ G":                       "eP",
		"[G,BAD,G,G]":               "PePP",
		"[BAD,BAD,G,BAD]\nG":        "eePeP",
		"[G,\n BAD,\n BAD]":         "Pee",
		"[G,7,G,8]":                 "PePe",
		"[null,G,G]":                "ePP",
		"[G,{a: #fff},G]":           "PeP",
		"[{\n a b\n}, {\n c\n}, G]": "eeP",
		"G\n/* open\nG\nG":          "PePP",

		"/* open\n" + strings.Repeat("G\n", 2000) + "/**/": "e" + strings.Repeat("P", 2000),
		"//" + strings.Repeat("G", 2000) + "\nG":           "P",
		strings.Repeat("{/*", 100_000) + "\n G":            "eP",
	} {
		var got strings.Builder
		for _, verdict := range verdicts(strings.NewReader(expand.Replace(input))) {
			got.WriteString(map[bool]string{true: "P", false: "e"}[verdict == "PLAY"])
		}
		if got.String() != want {
			t.Errorf("%.50q gave %.50s, want %.50s", input, &got, want)
		}
	}
}

func TestAnyOneLostCharacterCostsAtMostItsOwnDocument(t *testing.T) {
	for _, document := range []string{clean, strings.TrimSpace(pretty)} {
		for i := range document {
			expand := strings.NewReplacer("G", clean, "BAD", document[:i]+document[i+1:])
			for _, layout := range []string{"G\nBAD\n G\nG", "[G,BAD,G,G]", "[\nG,\nBAD,\nG,\nG\n]"} {
				if got := verdicts(strings.NewReader(expand.Replace(layout))); len(got) != 4 || got[0]+got[2]+got[3] != "PLAYPLAYPLAY" {
					t.Errorf("%q with %q gave %q", layout, expand.Replace("BAD"), got)
				}
			}
		}
	}
}

func TestADocumentMayBe64KiBAndNoMore(t *testing.T) {
	padded := func(size int) io.Reader {
		return strings.NewReader("{" + strings.Repeat(" ", size-len(clean)) + clean[1:])
	}
	if got := fmt.Sprint(verdicts(padded(64<<10)), verdicts(padded(64<<10+1))); got !=
		"[PLAY] [line 1, column 1: this document is longer than 64 KiB]" {
		t.Error(got)
	}
}

func TestADocumentComesOutBeforeMoreIsReadAndAFailedReadIsReported(t *testing.T) {
	failing := &countingReader{Reader: iotest.ErrReader(errors.New("the disk failed"))}
	var got []string
	for document := range Read("a.json", io.MultiReader(strings.NewReader(clean), failing), rules.Classic) {
		got = append(got, fmt.Sprint(failing.reads, document.Err))
	}
	if fmt.Sprint(got) != "[0 <nil> 1 a.json: cannot read on from line 1: the disk failed]" {
		t.Error(got)
	}
}

type countingReader struct {
	io.Reader
	reads int
}

func (r *countingReader) Read(data []byte) (int, error) {
	r.reads++
	return r.Reader.Read(data)
}

// repeated is one text over and over, without holding more than a block of it.
func repeated(text string, thousands int) io.Reader {
	block := strings.Repeat(text, 1000)
	readers := make([]io.Reader, thousands)
	for i := range readers {
		readers[i] = strings.NewReader(block)
	}
	return io.MultiReader(readers...)
}

func TestTheWindowStaysSmallWhateverTheInput(t *testing.T) {
	for _, text := range []string{clean + "\n", clean[:30] + "\n", strings.Repeat(" ", 60), strings.Repeat("a", 60), "// a comment\n", "{a:1}"} {
		r := &reader{scanner: newScanner(repeated(text, 20))}
		for more := true; more; {
			_, more = r.next()
		}
		if cap(r.window) > 256<<10 {
			t.Errorf("%q grew the window to %d bytes", text, cap(r.window))
		}
	}
}

// BenchmarkCheck reads and judges a million 3×3 documents, and compares the live
// heap at the end with that after the first ten thousand.
func BenchmarkCheck(b *testing.B) {
	liveHeap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	var early, late float64
	for b.Loop() {
		count := 0
		for document := range Read("", repeated(clean+"\n", 1000), rules.Classic) {
			if verdict := document.Check(); verdict.Status != rules.Play {
				b.Fatal(verdict)
			}
			switch count++; count {
			case 10_000:
				early = liveHeap()
			case 1_000_000:
				late = liveHeap()
			}
		}
	}
	b.ReportMetric(1e6*float64(b.N)/b.Elapsed().Seconds(), "documents/s")
	b.ReportMetric(late/early, "heap-ratio")
}
