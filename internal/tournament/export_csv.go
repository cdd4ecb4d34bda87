package tournament

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/internal/game"
)

// writeGamesCSV flushes nothing after an error, so a failure at the start writes nothing.
func writeGamesCSV(w io.Writer, _ Report, eachGame EachGame) error {
	sheet := csv.NewWriter(w)
	_ = sheet.Write([]string{ // Error repeats any error
		"number", "round", "game", "X", "O", "status", "winner", "reason", "detail", "openingMoves", "moves",
		"width", "height", "lineLength", "timesMs", "rule",
	})
	if err := eachGame(func(g game.Game) error { return sheet.Write(recordOf(g).cells()) }); err != nil {
		return err
	}
	sheet.Flush()
	return sheet.Error()
}

func writeStandingsCSV(w io.Writer, r Report, _ EachGame) error {
	rows := [][]string{{
		"rank", "name", "played", "wins", "draws", "losses", "forfeits", "points", "elo", "eloError", "eloNote", "byes", "buchholz",
		"outIn", "meanMs", "longestMs",
	}}
	for _, standing := range r.Standings {
		rows = append(rows, standing.cells())
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func (g gameRecord) cells() []string {
	moves := make([]string, len(g.Moves))
	for i, move := range g.Moves {
		moves[i] = fmt.Sprintf("%d,%d", move.X, move.Y)
	}
	times := make([]string, len(g.TimesMs))
	for i, ms := range g.TimesMs {
		times[i] = strconv.Itoa(ms)
	}
	return []string{
		strconv.Itoa(g.Number), strconv.Itoa(g.Round), g.Game, escapeFormula(g.X), escapeFormula(g.O), string(g.Status),
		g.Winner.String(), string(g.Reason), escapeFormula(g.Detail), strconv.Itoa(g.OpeningMoves), strings.Join(moves, " "),
		strconv.Itoa(g.Width), strconv.Itoa(g.Height), strconv.Itoa(g.LineLength), strings.Join(times, " "), g.Rule.String(),
	}
}

func (s Standing) cells() []string {
	outIn := ""
	if s.OutIn > 0 {
		outIn = strconv.Itoa(s.OutIn)
	}
	return []string{
		strconv.Itoa(s.Rank), escapeFormula(s.Name), strconv.Itoa(s.Played), strconv.Itoa(s.Wins), strconv.Itoa(s.Draws),
		strconv.Itoa(s.Losses), strconv.Itoa(s.Forfeits), decimal(&s.Points), decimal(s.Elo), decimal(s.EloError),
		s.EloNote, strconv.Itoa(s.Byes), decimal(s.Buchholz), outIn, strconv.Itoa(s.MeanMs), strconv.Itoa(s.LongestMs),
	}
}

func decimal(number *float64) string {
	if number == nil {
		return ""
	}
	return strconv.FormatFloat(*number, 'f', -1, 64)
}

// escapeFormula keeps a spreadsheet from running a client's text as a formula. Some
// split a row at semicolons, so what follows one begins a cell too.
func escapeFormula(text string) string {
	parts := strings.Split(text, ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
