package store

import (
	"context"
	"strings"

	"github.com/tictactoe/tictactoe/rules"
)

// Played narrows a player's list to games that they sat in, other than those called
// off before a move. The zero Played does not narrow it.
type Played struct {
	Only    Selection
	Variant rules.Variant // zero for any
}

// Selection is a kind of game.
type Selection int

// The selections. Nobody has won or lost a game against themselves.
const (
	All Selection = iota + 1
	Rated
	Won
	Lost
	Tied
	Private
)

// selections are conditions on a game in which the player has the mark SIDE.
var selections = map[Selection]string{
	Rated:   `AND rated AND NOT rating_void AND status <> 'ABORTED'`,
	Won:     `AND winner = 'SIDE' AND x_player <> o_player`,
	Lost:    `AND status = 'WIN' AND winner <> 'SIDE' AND x_player <> o_player`,
	Tied:    `AND status = 'TIE'`,
	Private: `AND NOT public`,
}

// findPlayedScanEnd is findScanEnd without the games that the player only made.
const findPlayedScanEnd = `SELECT coalesce(max(number), 0) FROM (
	SELECT (SELECT number FROM games WHERE x_player = $1` + nthBelow + `) AS number UNION ALL
	SELECT (SELECT number FROM games WHERE o_player = $1` + nthBelow + `)) AS ends`

// playedQuery takes the arguments of listOfPlayerDownTo, and then a variant's number or 0.
func playedQuery(only Selection) string {
	side := func(mark, seat string) string {
		return `SELECT number FROM (SELECT number FROM games WHERE ` + seat + `_player = $1 AND ` + seat + `_taken AND number >= $6
			AND (status <> 'ABORTED' OR x_taken AND o_taken AND moves <> '') AND CAST($7 AS BIGINT) IN (0, rule * 1000000 + width * 10000 + height * 100 + line_length)
			` + strings.ReplaceAll(selections[only], "SIDE", mark) + onePage + `) AS ` + seat
	}
	return selectGames + `WHERE number IN (` + side("X", "x") + ` UNION ALL ` + side("O", "o") + `) ORDER BY number DESC LIMIT $5`
}

// listPlayed looks at no more than maxScanned games on each side. scanEnd is the number
// at which it stopped, or 0.
func (s *Store) listPlayed(ctx context.Context, l Listing, from cursor, count int) (found []gameRow, scanEnd int64, err error) {
	scanEnd, err = s.number(ctx, findPlayedScanEnd, l.Player, from.unfinished, from.number, maxScanned)
	if err != nil {
		return nil, 0, err
	}
	found, err = s.readGames(ctx, playedQuery(l.Played.Only),
		l.Player, l.Viewer, from.unfinished, from.number, count, scanEnd, variantNumber(l.Played.Variant))
	return found, scanEnd, err
}
