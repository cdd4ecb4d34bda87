package store

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/rules"
)

const progressColumns = `seq, board_seq, changed_at, wake_at, x_left_ms, o_left_ms, turn_began, underway, moves, offers`

// progress is all of a game that a plain move changes. Times are in milliseconds.
type progress struct {
	seq, boardSeq                              int
	changedAt, wakeAt, xLeft, oLeft, turnBegan int64
	underway                                   bool
	moves, offers                              string
}

func progressOf(g *game.Game) progress {
	return progress{
		g.Seq, g.BoardSeq, g.ChangedAt.UnixMilli(), g.WakeAt().UnixMilli(), g.TimeLeft.X.Milliseconds(), g.TimeLeft.O.Milliseconds(),
		g.TurnBegan.UnixMilli(), g.Underway, formatMoves(g.Moves), formatOffers(g.Offers),
	}
}

func (p progress) values() []any {
	return []any{p.seq, p.boardSeq, p.changedAt, p.wakeAt, p.xLeft, p.oLeft, p.turnBegan, p.underway, p.moves, p.offers}
}

func (p progress) restore(g *game.Game, v rules.Variant) error {
	g.Seq, g.BoardSeq, g.Underway = p.seq, p.boardSeq, p.underway
	g.ChangedAt, g.TurnBegan = time.UnixMilli(p.changedAt), time.UnixMilli(p.turnBegan)
	g.TimeLeft.X, g.TimeLeft.O = time.Duration(p.xLeft)*time.Millisecond, time.Duration(p.oLeft)*time.Millisecond
	var movesErr, offersErr error
	g.Board, g.Moves, movesErr = replay(v, p.moves)
	g.Offers, offersErr = parseOffers(p.offers)
	return errors.Join(movesErr, offersErr)
}

// appendLine writes a game's id and then its progress, in the order of the
// columns: "ID 4 4 1700 1800 0 0 1700 true|0011|X:draw".
func (p progress) appendLine(line []byte, game string) []byte {
	line = append(line, game...)
	for _, number := range [...]int64{int64(p.seq), int64(p.boardSeq), p.changedAt, p.wakeAt, p.xLeft, p.oLeft, p.turnBegan} {
		line = strconv.AppendInt(append(line, ' '), number, 10)
	}
	line = strconv.AppendBool(append(line, ' '), p.underway)
	line = append(append(line, '|'), p.moves...)
	return append(append(append(line, '|'), p.offers...), '\n')
}

func parseLine(line string) (game string, p progress, err error) {
	parts := strings.Split(strings.TrimSuffix(line, "\n"), "|")
	_, err = fmt.Sscan(parts[0], &game, &p.seq, &p.boardSeq, &p.changedAt, &p.wakeAt, &p.xLeft, &p.oLeft, &p.turnBegan, &p.underway)
	if err != nil || len(parts) != 3 {
		return "", p, fmt.Errorf("the journal is damaged at game %.8q", line)
	}
	p.moves, p.offers = parts[1], parts[2]
	return game, p, nil
}
