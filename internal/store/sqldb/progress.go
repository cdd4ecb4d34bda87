package sqldb

// ProgressColumns are those of [Progress], in the order of its fields.
const ProgressColumns = `seq, board_seq, changed_at, wake_at, x_left_ms, o_left_ms, turn_began, underway, moves, offers, times_ms`

// UpdateProgress takes a game's id, the least and the most Seq that its row may
// have, and [Progress.Values].
const UpdateProgress = `UPDATE games SET (` + ProgressColumns + `) = ($4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
	WHERE id = $1 AND seq BETWEEN $2 AND $3`

// Progress is all of a game's row that a plain move changes. Times are in milliseconds.
type Progress struct {
	Seq, BoardSeq                              int
	ChangedAt, WakeAt, XLeft, OLeft, TurnBegan int64
	Underway                                   bool
	Moves, Offers, Times                       string
}

// Values returns the fields, in order.
func (p Progress) Values() []any {
	return []any{p.Seq, p.BoardSeq, p.ChangedAt, p.WakeAt, p.XLeft, p.OLeft, p.TurnBegan, p.Underway, p.Moves, p.Offers, p.Times}
}
