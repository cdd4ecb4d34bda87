package organiser

import (
	"regexp"
	"slices"
	"sync"
)

// maxFailuresShown is how many different failures of one engine are shown.
const maxFailuresShown = 3

var numbers = regexp.MustCompile(`[\d.]+m?s?`)

// failureLog keeps the engines' failures until they are shown. It drops any that differs
// from an earlier one only in its numbers.
type failureLog struct {
	mu      sync.Mutex
	seen    map[string][]string // by engine
	unshown []string
}

func (l *failureLog) add(engine string, failure error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	kind := numbers.ReplaceAllString(failure.Error(), "")
	if len(l.seen[engine]) >= maxFailuresShown || slices.Contains(l.seen[engine], kind) {
		return
	}
	if l.seen == nil {
		l.seen = map[string][]string{}
	}
	l.seen[engine] = append(l.seen[engine], kind)
	l.unshown = append(l.unshown, engine+" forfeits: "+failure.Error())
}

func (l *failureLog) show(say func(string)) {
	l.mu.Lock()
	lines := l.unshown
	l.unshown = nil
	l.mu.Unlock()
	for _, line := range lines {
		say(line)
	}
}
