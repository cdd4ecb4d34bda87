package sqlite

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tictactoe/tictactoe/internal/store/sqldb"
)

// A slot's lines about fill a page of the file, and the ring is at most 20 MB.
const (
	ringSlots    = 4096
	linesPerSlot = 16
)

// linesWorthReleasing is the fewest lines whose memory is worth the commit that frees it.
const linesWorthReleasing = 64

// journal implements [sqldb.Journal]. It saves a move the update of its game's row, which
// would cost a search and a page of its own. A commit writes a line for each of its games
// in the next slots of a ring. A row is updated when anything else in it changes, when the
// game's last line is about to be overwritten, when the server is idle, and at a start or
// a stop. Until then, readers take the game's progress from memory.
type journal struct {
	mu        sync.RWMutex
	committed map[string]entry

	games   [][]string // that each slot has lines of
	next    int        // slot
	written int64      // counts attempts, since one that failed may be on disk

	// Lines committed since the last release: now, and at the last call of idle.
	held, heldBefore int

	// Of the open transaction.
	staged map[string]entry // the zero entry: its row is up to date
	lines  []string         // games, in the order of their slots
	text   []byte
}

type entry struct {
	sqldb.Progress
	slot int
}

func newJournal() *journal {
	return &journal{committed: map[string]entry{}, staged: map[string]entry{}, games: make([][]string, ringSlots)}
}

func (j *journal) Latest(game string) (p sqldb.Progress, sure bool) {
	j.mu.RLock()
	defer j.mu.RUnlock()
	e, found := j.committed[game]
	return e.Progress, found
}

func (j *journal) Seq(game string) int {
	if e, staged := j.staged[game]; staged {
		return e.Seq
	}
	return j.committed[game].Seq
}

func (j *journal) Add(game string, p sqldb.Progress) {
	j.staged[game] = entry{p, j.slotOf(len(j.lines) / linesPerSlot)}
	j.lines = append(j.lines, game)
}

func (j *journal) Remove(game string) {
	j.staged[game] = entry{}
}

func (j *journal) slotOf(nth int) int {
	return (j.next + nth) % len(j.games)
}

// write stores the lines that were added. No statement may follow it.
func (j *journal) write(tx *sqldb.Tx) error {
	slots := slices.Collect(slices.Chunk(j.lines, linesPerSlot))
	for nth, games := range slots {
		run := tx.Run
		if nth == len(slots)-1 {
			run = tx.RunLast
		}
		if err := j.vacate(tx, j.slotOf(nth)); err != nil {
			return err
		}
		j.text = j.text[:0]
		for _, game := range games {
			j.text = appendLine(j.text, game, j.staged[game].Progress)
		}
		j.written++
		err := run(`INSERT INTO journal (slot, written, lines) VALUES ($1, $2, $3)
			ON CONFLICT (slot) DO UPDATE SET written = $2, lines = $3`, j.slotOf(nth), j.written, string(j.text))
		if err != nil {
			return err
		}
	}
	return nil
}

// vacate brings up to date the rows of the games whose last line is in a slot.
func (j *journal) vacate(tx *sqldb.Tx, slot int) error {
	for _, game := range j.games[slot] {
		e, found := j.committed[game]
		if _, staged := j.staged[game]; found && e.slot == slot && !staged {
			if err := updateRow(tx, game, e.Progress); err != nil {
				return err
			}
			j.staged[game] = entry{}
		}
	}
	return nil
}

// endTransaction keeps what was staged, or drops it.
func (j *journal) endTransaction(committed bool) {
	if committed {
		j.mu.Lock()
		for game, e := range j.staged {
			if e.Seq == 0 {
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

// idle reports whether the journal is worth releasing, and has had no line
// since it was last asked.
func (j *journal) idle() bool {
	quiet := j.held == j.heldBefore
	j.heldBefore = j.held
	return quiet && j.held >= linesWorthReleasing
}

// updateAllRows brings every row up to date. The stored lines may stay, since
// updateRow ignores one that is older than the row.
func (j *journal) updateAllRows(tx *sqldb.Tx) error {
	for game, e := range j.committed {
		if err := updateRow(tx, game, e.Progress); err != nil {
			return err
		}
	}
	return nil
}

// release forgets every game, once updateAllRows has been committed.
func (j *journal) release() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.committed = map[string]entry{} // a cleared map would keep its size
	clear(j.games)
	j.held, j.heldBefore = 0, 0
}

func updateRow(tx *sqldb.Tx, game string, p sqldb.Progress) error {
	return tx.Run(sqldb.UpdateProgress, append([]any{game, 1, p.Seq - 1}, p.Values()...)...)
}

// applyStoredJournal brings every row up to date with the stored journal, and empties it.
func applyStoredJournal(tx *sqldb.Tx) error {
	var text string
	if err := tx.Row(`SELECT coalesce(group_concat(lines, '' ORDER BY written), '') FROM journal`).Scan(&text); err != nil {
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
			err = updateRow(tx, game, p)
		}
		if err != nil {
			return err
		}
	}
	return tx.Run(`DELETE FROM journal`)
}

// appendLine writes a game's id and then its progress, in the order of the
// columns: "ID 4 4 1700 1800 0 0 1700 true|0011|X:draw". The moves' times follow
// a third bar, if the game has any.
func appendLine(line []byte, game string, p sqldb.Progress) []byte {
	line = append(line, game...)
	for _, number := range [...]int64{int64(p.Seq), int64(p.BoardSeq), p.ChangedAt, p.WakeAt, p.XLeft, p.OLeft, p.TurnBegan} {
		line = strconv.AppendInt(append(line, ' '), number, 10)
	}
	line = strconv.AppendBool(append(line, ' '), p.Underway)
	line = append(append(line, '|'), p.Moves...)
	line = append(append(line, '|'), p.Offers...)
	if p.Times != "" {
		line = append(append(line, '|'), p.Times...)
	}
	return append(line, '\n')
}

func parseLine(line string) (game string, p sqldb.Progress, err error) {
	parts := strings.Split(strings.TrimSuffix(line, "\n"), "|")
	_, err = fmt.Sscan(parts[0], &game, &p.Seq, &p.BoardSeq, &p.ChangedAt, &p.WakeAt, &p.XLeft, &p.OLeft, &p.TurnBegan, &p.Underway)
	if err != nil || len(parts) < 3 || len(parts) > 4 {
		return "", p, fmt.Errorf("the journal is damaged at game %.8q", line)
	}
	p.Moves, p.Offers, p.Times = parts[1], parts[2], strings.Join(parts[3:], "")
	return game, p, nil
}
