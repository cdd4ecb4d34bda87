package tournament

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// exportPage is how many games an export holds in memory while its reader reads.
const exportPage = 64

// Exports are the names of the files that [Director.Export] writes.
var Exports = []string{"games.jsonl", "games.csv", "standings.jsonl", "standings.csv"}

// Exports returns those of [Exports] that the tournament still has.
func (r Report) Exports() []string {
	return slices.DeleteFunc(slices.Clone(Exports), func(name string) bool { return r.Pruned && strings.HasPrefix(name, "games.") })
}

// record is a line of an export. As JSON it is itself.
type record interface {
	cells() []string
}

// Export writes one of [Exports], a page of games at a time.
func (d *Director) Export(ctx context.Context, w io.Writer, report Report, name string) error {
	what, format, _ := strings.Cut(name, ".")
	header, records := gameColumns, d.gameRecords(ctx, report.ID)
	if what == "standings" {
		header, records = standingColumns, func(yield func(record, error) bool) {
			for _, standing := range report.Standings {
				if !yield(standing, nil) {
					return
				}
			}
		}
	}
	lines, sheet := json.NewEncoder(w), csv.NewWriter(w)
	write := func(r record) error { return lines.Encode(r) }
	if format == "csv" {
		_ = sheet.Write(header) // the last line returns its error
		write = func(r record) error { return sheet.Write(r.cells()) }
	}
	for r, err := range records {
		if err == nil {
			err = write(r)
		}
		if err != nil {
			return err
		}
	}
	sheet.Flush()
	return sheet.Error()
}

// gameRecords yields the games that have a result, in the order of the schedule.
func (d *Director) gameRecords(ctx context.Context, tournament string) iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		for from, more := 1, true; more; {
			page, err := d.Store.GamesBySlot(ctx, tournament, from, exportPage)
			if err != nil {
				yield(nil, err)
				return
			}
			for _, game := range page {
				if from = game.Slot.Number + 1; game.Status.Over() && !yield(recordOf(game), nil) {
					return
				}
			}
			more = len(page) == exportPage
		}
	}
}

var gameColumns = []string{"number", "round", "game", "X", "O", "status", "winner", "reason", "detail", "openingMoves", "moves"}

type gameRecord struct {
	Number int    `json:"number"`
	Round  int    `json:"round"`
	Game   string `json:"game"`
	protocol.Sides[string]
	rules.Variant
	Status       protocol.Status `json:"status"`
	Winner       rules.Mark      `json:"winner,omitempty"`
	Reason       protocol.Reason `json:"reason"`
	Detail       string          `json:"detail,omitempty"`
	OpeningMoves int             `json:"openingMoves"`
	Moves        []rules.Cell    `json:"moves"`
}

func recordOf(g game.Game) gameRecord {
	names := protocol.Sides[string]{X: g.Seats.X.Player.Name, O: g.Seats.O.Player.Name}
	return gameRecord{
		g.Slot.Number, g.Slot.Round, g.ID, names, g.Board.Variant(),
		g.Status, g.Winner, g.Reason, g.Detail, g.OpeningMoves, append([]rules.Cell{}, g.Moves...),
	}
}

func (g gameRecord) cells() []string {
	moves := make([]string, len(g.Moves))
	for i, move := range g.Moves {
		moves[i] = fmt.Sprintf("%d,%d", move.X, move.Y)
	}
	return []string{
		strconv.Itoa(g.Number), strconv.Itoa(g.Round), g.Game, inert(g.X), inert(g.O), string(g.Status),
		g.Winner.String(), string(g.Reason), inert(g.Detail), strconv.Itoa(g.OpeningMoves), strings.Join(moves, " "),
	}
}

var standingColumns = []string{
	"rank", "name", "played", "wins", "draws", "losses", "forfeits", "points", "elo", "eloError", "eloNote", "byes", "buchholz",
}

func (s Standing) cells() []string {
	return []string{
		strconv.Itoa(s.Rank), inert(s.Name), strconv.Itoa(s.Played), strconv.Itoa(s.Wins), strconv.Itoa(s.Draws),
		strconv.Itoa(s.Losses), strconv.Itoa(s.Forfeits), decimal(&s.Points), decimal(s.Elo), decimal(s.EloError),
		s.EloNote, strconv.Itoa(s.Byes), decimal(s.Buchholz),
	}
}

func decimal(number *float64) string {
	if number == nil {
		return ""
	}
	return strconv.FormatFloat(*number, 'f', -1, 64)
}

// inert keeps a spreadsheet from running a client's text as a formula. Some
// split a row at semicolons, so what follows one begins a cell too.
func inert(text string) string {
	parts := strings.Split(text, ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
