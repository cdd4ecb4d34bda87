package sqlite

import (
	"slices"

	"github.com/tictactoe/tictactoe/internal/store/sqldb"
)

const LinesWorthReleasing = linesWorthReleasing

var CreateEmpty, ApplyStoredJournal = createEmpty, applyStoredJournal

func SetRingSlots(db *sqldb.DB, slots int) { db.Journal.(*journal).games = make([][]string, slots) }

// JournalSize returns what a journal holds in memory.
func JournalSize(db *sqldb.DB) (size struct{ Games, Lines, IDsInRing int }) {
	j := db.Journal.(*journal)
	size.Games, size.Lines, size.IDsInRing = len(j.committed), j.held, len(slices.Concat(j.games...))
	return size
}
