package gomocup

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
)

var (
	// causeLine matches the line of a traceback that says why.
	causeLine = regexp.MustCompile(strings.Join([]string{
		`^(?:Uncaught |Exception in thread ".*" |Caused by: |Unhandled exception\. )?(?:[\w$]+\.)*(\w*(?:Error|Exception))(?: \[\w+\])?(?::|$)`, // Python, Node.js, Java, C#
		`^(panic|fatal error): `,                                                                                 // Go
		`^thread '.*' .*(panic)ked at`,                                                                           // Rust
		`(Assertion) .*failed`, `^\s*what\(\):`, `ERROR: (\w+Sanitizer)`, `error while loading shared libraries`, // C and C++
	}, "|"))

	pythonPlace = regexp.MustCompile(`^\s+File "(?:.*[/\\])?(.+)", line (\d+)`)
)

// lastWords picks from an engine's standard error the line that says why it failed.
type lastWords struct {
	last      string
	cause     string
	kind      string // of the cause, such as TypeError
	causeAt   time.Time
	place     string // the innermost frame so far of a Python traceback
	continues bool   // the cause goes on in the next line
}

func (w *lastWords) add(text string) {
	w.last = text
	place, cause := pythonPlace.FindStringSubmatch(text), causeLine.FindStringSubmatch(text)
	switch {
	case w.continues:
		w.cause, w.continues = w.cause+" "+text, false
	case place != nil:
		w.place = fmt.Sprintf(" (%s, line %s)", place[1], place[2])
	case cause != nil:
		w.cause, w.kind, w.causeAt = strings.TrimSpace(text)+w.place, strings.Join(cause[1:], ""), time.Now()
		w.place, w.continues = "", strings.HasPrefix(text, "thread '") && strings.HasSuffix(text, ":")
	}
}

// explain adds the last words to a failure. A cause from before since is taken to be
// one that the engine survived.
func (w *lastWords) explain(failure error, since time.Time) error {
	if w.last == "" {
		return failure
	}
	if w.cause == "" || w.causeAt.Before(since) {
		return explainedError{failure, fmt.Sprintf("%v; its standard error ends %.200q", failure, w.last)}
	}
	public := failure
	if w.kind != "" {
		public = fmt.Errorf("%w, after %.40s", failure, w.kind)
	}
	return explainedError{public, fmt.Sprintf("%v; its standard error says %.300q", failure, w.cause)}
}

// explainedError quotes standard error, which may hold paths and secrets.
type explainedError struct {
	public error
	text   string
}

func (e explainedError) Error() string { return e.text }
func (e explainedError) Unwrap() error { return e.public }

// Public returns a failure as anyone may see it: of the engine's standard error, it
// keeps only the kind of a crash.
func Public(failure error) error {
	if explained, ok := errors.AsType[explainedError](failure); ok {
		return explained.public
	}
	return failure
}
