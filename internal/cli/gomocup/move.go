package gomocup

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/rules"
)

// endGrace is how long thinking goes on after END. A manager kills an engine
// after a second, but a script that sends all its lines at once wants its move.
const endGrace = 250 * time.Millisecond

// move answers with the engine's move on these stones, and keeps the result.
func (s *session) move(ctx context.Context, given stones) (string, error) {
	if err := cmp.Or(s.checkStarted(), s.settings.check()); err != nil {
		return "", err
	}
	position, err := given.position(withRule(s.board, s.settings.exact))
	if err != nil {
		return "", err
	}
	began := time.Now()
	found, err := s.think(ctx, position)
	s.settings.charge(time.Since(began))
	if err != nil {
		return "", err
	}
	after, err := given.with(stone{found.Move, own}, s.board)
	if err != nil {
		return "", err
	}
	s.stones = after
	return messageOf(found) + formatCell(found.Move), nil
}

// maxQueuedLines bounds what is read ahead during thinking.
const maxQueuedLines = 64

// warmUp has the bot load what it knows of a board, such as a proof, while no
// move is being timed. Any failure will come again at the first move.
func (s *session) warmUp(ctx context.Context, empty rules.Game) {
	ctx, cancel := context.WithCancel(ctx)
	cancel()
	if strategy, err := s.Bot(bots.Options{}); err == nil {
		_, _ = strategy.Move(ctx, bots.Position{Game: empty})
	}
}

// think asks the bot, and meanwhile reads the manager's commands.
func (s *session) think(ctx context.Context, position bots.Position) (found bots.Analysis, err error) {
	budget := bots.Options{Think: s.settings.think(position.Game), Nodes: s.settings.nodes, Depth: s.settings.depth, Cores: s.settings.threads}
	strategy, err := s.Bot(budget)
	if err != nil {
		return found, err
	}
	var listening sync.WaitGroup
	defer listening.Wait()
	ctx, stop := context.WithTimeout(ctx, budget.Think)
	defer stop()
	listening.Go(func() { s.listen(ctx, stop) })
	if analyser, ok := strategy.(bots.Analyser); ok {
		return analyser.Analyse(ctx, position)
	}
	found.Move, err = strategy.Move(ctx, position)
	return found, err
}

// listen keeps the lines that come during thinking, and calls stop at one that
// ends it.
func (s *session) listen(ctx context.Context, stop func()) {
	for len(s.queued) < maxQueuedLines {
		var next line
		select {
		case next = <-s.lines:
			s.queued = append(s.queued, next)
		case <-ctx.Done():
			return
		}
		switch next.word {
		case "INFO":
			continue
		case "YXSTOP":
			stop()
		case "END":
			wait.Sleep(ctx, endGrace)
			stop()
		}
		return // what follows any other line is about a later move
	}
}

// messageOf returns the line that goes before a move, or "" if nothing was searched or proved.
// It is sent at no other time, since some managers take any line for the answer to ABOUT or START.
func messageOf(found bots.Analysis) string {
	if found.Depth == 0 && found.Value != bots.Win {
		return ""
	}
	moves := make([]string, len(found.Line))
	for i, cell := range found.Line {
		moves[i] = formatCell(cell)
	}
	return fmt.Sprintf("MESSAGE depth %d score %s nodes %d pv %s\n", found.Depth, scoreOf(found), found.Nodes, strings.Join(moves, " "))
}

func scoreOf(found bots.Analysis) string {
	distance := ""
	if found.Distance > 0 {
		distance = strconv.Itoa(found.Distance)
	}
	switch found.Value {
	case bots.Win:
		return "+M" + distance
	case bots.Loss:
		return "-M" + distance
	default:
		return strconv.Itoa(found.Score)
	}
}
