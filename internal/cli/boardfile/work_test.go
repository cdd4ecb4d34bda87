package boardfile

import (
	"runtime"
	"slices"
	"strings"
	"testing"
)

// workPerByte reads an input, and returns the characters passed and the bytes
// allocated for each of its bytes.
func workPerByte(input string) (steps, allocated int) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	r := &reader{scanner: newScanner(strings.NewReader(input))}
	for more := true; more; {
		_, more = r.next()
	}
	runtime.ReadMemStats(&after)
	return int(r.steps) / len(input), int(after.TotalAlloc-before.TotalAlloc) / len(input)
}

// No input has a number or other bare word as a value: under the race detector,
// matching one allocates at random.
func TestWorkIsInProportionToTheInput(t *testing.T) {
	for _, unit := range []string{
		"/*\n", "/*\r\n", "/* * /\n", "{/*\n", "[/*\n", "{a:[/*\n", "x /*\n", " /*", "/\n",
		"}{board:#", "}{board://", "{#", "[#\n",
		"\"\n", "{\"\n", "{'", "{\"\\", "{", "[", "{\n", "[\n", "[{\n", "}]", "{a:null\n",
	} {
		for _, ending := range []string{"", "*/ !"} {
			steps, allocated := workPerByte(strings.Repeat(unit, 20_000/len(unit)) + ending)
			if steps > 10 || allocated > 1000 {
				t.Errorf("%q repeated, then %q: %d steps and %d bytes allocated for each byte", unit, ending, steps, allocated)
			}
		}
	}
}

// The first search ends at its limit, at each place around the */ that the second needs.
func TestACommentMayEndJustPastTheLimitOfAnEarlierOne(t *testing.T) {
	const head = "/*\n/*"
	for past := range 4 {
		input := head + strings.Repeat(" ", maxDocumentBytes-len(head)-len("*/")+past) + "*/" + clean
		want := []string{"line 1, column 1: this comment has no closing */", "PLAY"}
		if past == 0 {
			want = want[1:]
		}
		if got := verdicts(strings.NewReader(input)); !slices.Equal(got, want) {
			t.Errorf("%d bytes past the limit gave %q", past, got)
		}
	}
}

func TestDocumentsInsideEachOthersCommentsAreNotReadWithoutEnd(t *testing.T) {
	for _, unit := range []string{"{/**//*\n", "[/**//*\n", "{/**//* ", "{a:/**//*\n"} {
		if steps, _ := workPerByte(strings.Repeat(unit, 60_000/len(unit))); steps > 3*maxStepsPerByte {
			t.Errorf("%q repeated: %d steps for each byte", unit, steps)
		}
	}
}
