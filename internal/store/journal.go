package store

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
)

// A slot's lines about fill a page of the file, and the ring is at most 20 MB.
const (
	ringSlots    = 4096
	linesPerSlot = 16
)

// Memory is given back when no line has come for a whole restPeriod. That takes a
// commit, which a few lines are not worth.
const (
	restPeriod          = time.Second
	linesWorthReleasing = 64
)

// journal spares a move the update of its game's row, which would cost a search
// and a page of its own. A commit writes the progress of all its games side by
// side, in the next slots of a ring. A row catches up when anything else in it
// changes, when the game's last line is about to be overwritten, when play rests,
// and at a start or a stop. Until then, readers take the game's progress from memory.
//
// Only the writer calls its methods, but for latest. A nil journal notes nothing.
type journal struct {
	mu        sync.RWMutex
	committed map[string]entry

	games   [][]string // that each slot has lines of
	next    int        // slot
	written int64      // attempts, since one that failed may be on disk

	// Lines committed since the last release: now, and at the last call of resting.
	held, heldBefore int

	// Of the commit in the making.
	staged map[string]entry // the zero entry: its row is the truth
	lines  []string         // games, in the order of their slots
	text   []byte
}

type entry struct {
	progress
	slot int
}

func newJournal() *journal {
	return &journal{committed: map[string]entry{}, staged: map[string]entry{}, games: make([][]string, ringSlots)}
}

// latest returns the zero progress if the game's row is the truth.
func (j *journal) latest(game string) progress {
	if j == nil {
		return progress{}
	}
	j.mu.RLock()
	defer j.mu.RUnlock()
	return j.committed[game].progress
}

// seqOf is like latest, but sees the commit in the making.
func (j *journal) seqOf(game string) int {
	if j == nil {
		return 0
	}
	if e, staged := j.staged[game]; staged {
		return e.seq
	}
	return j.committed[game].seq
}

// note takes in a game that is being saved.
func (j *journal) note(g *game.Game) {
	switch {
	case j == nil:
	case g.Status == protocol.Play:
		j.staged[g.ID] = entry{progressOf(g), j.slotOf(len(j.lines) / linesPerSlot)}
		j.lines = append(j.lines, g.ID)
	default:
		j.staged[g.ID] = entry{}
	}
}

func (j *journal) slotOf(nth int) int {
	return (j.next + nth) % len(j.games)
}

// write stores the lines that were noted.
func (j *journal) write(tx *transaction) error {
	if j == nil {
		return nil
	}
	for nth, games := range slices.Collect(slices.Chunk(j.lines, linesPerSlot)) {
		if err := j.vacate(tx, j.slotOf(nth)); err != nil {
			return err
		}
		j.text = j.text[:0]
		for _, game := range games {
			j.text = j.staged[game].appendLine(j.text, game)
		}
		j.written++
		err := tx.run(`INSERT INTO journal (slot, written, lines) VALUES ($1, $2, $3)
			ON CONFLICT (slot) DO UPDATE SET written = $2, lines = $3`, j.slotOf(nth), j.written, string(j.text))
		if err != nil {
			return err
		}
	}
	return nil
}

// vacate brings up to date the rows of the games whose last line is in a slot.
func (j *journal) vacate(tx *transaction, slot int) error {
	for _, game := range j.games[slot] {
		e, noted := j.committed[game]
		if _, staged := j.staged[game]; noted && e.slot == slot && !staged {
			if err := catchUp(tx, game, e.progress); err != nil {
				return err
			}
			j.staged[game] = entry{}
		}
	}
	return nil
}

// settle ends the commit in the making.
func (j *journal) settle(committed bool) {
	if j == nil {
		return
	}
	if committed {
		j.mu.Lock()
		for game, e := range j.staged {
			if e.seq == 0 {
				delete(j.committed, game)
			} else {
				j.committed[game] = e
			}
		}
		j.mu.Unlock()
		for games := range slices.Chunk(j.lines, linesPerSlot) {
			j.games[j.next], j.next = append(j.games[j.next][:0], games...), j.slotOf(1)
		}
		j.held += len(j.lines)
	}
	clear(j.staged)
	j.lines = j.lines[:0]
}

// resting reports whether the journal is worth releasing, and has had no line
// since it was last asked.
func (j *journal) resting() bool {
	if j == nil {
		return false
	}
	quiet := j.held == j.heldBefore
	j.heldBefore = j.held
	return quiet && j.held >= linesWorthReleasing
}

// catchUpAll brings every row up to date. The stored lines may stay, since none
// can take a row back.
func (j *journal) catchUpAll(tx *transaction) error {
	for game, e := range j.committed {
		if err := catchUp(tx, game, e.progress); err != nil {
			return err
		}
	}
	return nil
}

// release forgets every game, once catchUpAll has been committed.
func (j *journal) release() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.committed = map[string]entry{} // a cleared map would keep its size
	clear(j.games)
	j.held, j.heldBefore = 0, 0
}

func catchUp(tx *transaction, game string, p progress) error {
	return tx.run(updateProgress, append([]any{game, 1, p.seq - 1}, p.values()...)...)
}

// foldJournal brings every row up to date with the stored journal, and empties it.
func foldJournal(tx *transaction) error {
	var text string
	if err := tx.row(`SELECT coalesce(group_concat(lines, '' ORDER BY written), '') FROM journal`).Scan(&text); err != nil {
		return err
	}
	last := map[string]string{}
	for line := range strings.Lines(text) {
		game, _, _ := strings.Cut(line, " ")
		last[game] = line
	}
	for _, line := range last {
		game, p, err := parseLine(line)
		if err == nil {
			err = catchUp(tx, game, p)
		}
		if err != nil {
			return err
		}
	}
	return tx.run(`DELETE FROM journal`)
}
