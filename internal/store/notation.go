package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// duration and timestamp scan columns of milliseconds.
type (
	duration  struct{ *time.Duration }
	timestamp struct{ *time.Time }
)

func (d duration) Scan(column any) error {
	var ms sql.NullInt64
	err := ms.Scan(column)
	*d.Duration = time.Duration(ms.Int64) * time.Millisecond
	return err
}

func (i timestamp) Scan(column any) error {
	var ms sql.NullInt64
	err := ms.Scan(column)
	*i.Time = time.UnixMilli(ms.Int64)
	return err
}

// formatMoves writes two digits for each. Those above 9 are the characters that follow it.
func formatMoves(moves []rules.Cell) string {
	digits := make([]byte, 0, 2*len(moves))
	for _, move := range moves {
		digits = append(digits, '0'+byte(move.X), '0'+byte(move.Y))
	}
	return string(digits)
}

func parseMoves(digits string) (moves []rules.Cell) {
	for ; len(digits) >= 2; digits = digits[2:] {
		moves = append(moves, rules.Cell{X: int(digits[0]) - '0', Y: int(digits[1]) - '0'})
	}
	return moves
}

func formatBook(book [][]rules.Cell) string {
	var text strings.Builder
	for _, opening := range book {
		text.WriteString(formatMoves(opening) + "\n")
	}
	return text.String()
}

func parseBook(text string) (book [][]rules.Cell) {
	for line := range strings.Lines(text) {
		book = append(book, parseMoves(line))
	}
	return book
}

// replay plays the stored moves, so that no impossible board is ever loaded.
func replay(v rules.Variant, digits string) (board rules.Game, moves []rules.Cell, err error) {
	board, err = rules.New(v)
	moves = parseMoves(digits)
	for i := 0; err == nil && i < len(moves); i++ {
		board, err = board.Play(moves[i])
	}
	if err == nil && len(digits)%2 != 0 {
		err = fmt.Errorf("move %d is cut short", len(moves)+1)
	}
	return board, moves, err
}

func formatOffers(offers []protocol.OpenOffer) string {
	words := make([]string, len(offers))
	for i, offer := range offers {
		words[i] = offer.By.String() + ":" + string(offer.What)
	}
	return strings.Join(words, " ")
}

func parseOffers(text string) (offers []protocol.OpenOffer, err error) {
	for word := range strings.FieldsSeq(text) {
		by, what, _ := strings.Cut(word, ":")
		offer := protocol.OpenOffer{What: protocol.Proposal(what)}
		if err := offer.By.UnmarshalText([]byte(by)); err != nil {
			return nil, err
		}
		offers = append(offers, offer)
	}
	return offers, nil
}

// formatSpent writes each offer with the seq that ended it: "X:draw@4 O:takeback@9".
func formatSpent(spent []game.SpentOffer) string {
	words := make([]string, len(spent))
	for i, offer := range spent {
		words[i] = fmt.Sprintf("%v:%s@%d", offer.By, offer.What, offer.Seq)
	}
	return strings.Join(words, " ")
}

func parseSpent(text string) (spent []game.SpentOffer, err error) {
	for word := range strings.FieldsSeq(text) {
		offer, number, _ := strings.Cut(word, "@")
		offers, offerErr := parseOffers(offer)
		seq, seqErr := strconv.Atoi(number)
		if offerErr != nil || seqErr != nil || len(offers) != 1 {
			return nil, fmt.Errorf("%q is not a spent offer", word)
		}
		spent = append(spent, game.SpentOffer{OpenOffer: offers[0], Seq: seq})
	}
	return spent, nil
}

// formatTimes writes the milliseconds of each move: "98 101 3".
func formatTimes(timesMs []int) string {
	var text []byte
	for _, ms := range timesMs {
		text = append(strconv.AppendInt(text, int64(ms), 10), ' ')
	}
	return strings.TrimSpace(string(text))
}

func parseTimes(text string) (timesMs []int, err error) {
	for word := range strings.FieldsSeq(text) {
		ms, err := strconv.Atoi(word)
		if err != nil {
			return nil, err
		}
		timesMs = append(timesMs, ms)
	}
	return timesMs, nil
}

// formatBudgets writes them as JSON, or "" for none.
func formatBudgets(budgets *protocol.Sides[protocol.Budget]) string {
	if budgets == nil {
		return ""
	}
	text, _ := json.Marshal(budgets) // numbers always encode
	return string(text)
}

func parseBudgets(text string) (budgets *protocol.Sides[protocol.Budget], err error) {
	if text != "" {
		err = json.Unmarshal([]byte(text), &budgets)
	}
	return budgets, err
}

func progressOf(g *game.Game) sqldb.Progress {
	return sqldb.Progress{
		Seq: g.Seq, BoardSeq: g.BoardSeq, ChangedAt: g.ChangedAt.UnixMilli(), WakeAt: g.WakeAt().UnixMilli(),
		XLeft: g.TimeLeft.X.Milliseconds(), OLeft: g.TimeLeft.O.Milliseconds(), TurnBegan: g.TurnBegan.UnixMilli(),
		Underway: g.Underway, Moves: formatMoves(g.Moves), Offers: formatOffers(g.Offers), Times: formatTimes(g.TimesMs),
	}
}

func restoreProgress(g *game.Game, v rules.Variant, p sqldb.Progress) error {
	g.Seq, g.BoardSeq, g.Underway = p.Seq, p.BoardSeq, p.Underway
	g.ChangedAt, g.TurnBegan = time.UnixMilli(p.ChangedAt), time.UnixMilli(p.TurnBegan)
	g.TimeLeft.X, g.TimeLeft.O = time.Duration(p.XLeft)*time.Millisecond, time.Duration(p.OLeft)*time.Millisecond
	var movesErr, offersErr, timesErr error
	g.TimesMs, timesErr = parseTimes(p.Times)
	g.Board, g.Moves, movesErr = replay(v, p.Moves)
	g.Offers, offersErr = parseOffers(p.Offers)
	return errors.Join(movesErr, offersErr, timesErr)
}
