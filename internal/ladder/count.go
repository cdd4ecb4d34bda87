package ladder

import (
	"cmp"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	// After a pair, a version rests for longer the more games it has.
	restPerGame = 5 * time.Millisecond
	longestRest = 30 * time.Second

	// After a forfeit it gets no game for a time, which doubles with each pair in a row that has one.
	firstBar   = 5 * time.Second
	longestBar = 10 * time.Minute
)

// Rated reports whether a game with a result says anything of its players' strength. One
// that was lost by being away does not, so stopping a bot costs it no rating.
func Rated(g *game.Game) bool {
	return g.Reason != protocol.ReasonForfeit || g.Detail != game.DetailAway
}

// Count ends a pair that is in play, with those of its games that have a result, in order.
func (l *Ladder) Count(p Pair, games []game.Game, now time.Time) {
	l.playing = slices.DeleteFunc(l.playing, func(other Pair) bool { return other.Number == p.Number })
	p.Done, p.Counted = true, len(games)
	l.changedPairs = append(l.changedPairs, p)

	for _, e := range []*entry{l.version(p.First), l.version(p.Second)} {
		e.count(games, now)
	}
	games = slices.DeleteFunc(slices.Clone(games), func(g game.Game) bool { return !Rated(&g) })
	if len(games) == 0 {
		return
	}
	key := between(p.First, p.Second)
	if l.scores[key] == nil {
		l.scores[key] = &Score{First: key.first, Second: key.second}
	}
	first := l.version(key.first)
	l.scores[key].add(games, first.Player.ID)
	l.changedScores[key], l.unfitted[first.Board] = true, true
}

func (e *entry) count(games []game.Game, now time.Time) {
	forfeits := e.Forfeits
	for _, g := range games {
		side := g.SideOf(e.Player.ID)
		if g.Winner == side.Other() && (g.Reason == protocol.ReasonForfeit || g.Reason == protocol.ReasonTime) {
			e.Forfeits, e.LastForfeit = e.Forfeits+1, cmp.Or(g.Detail, "ran out of time")
		}
		switch {
		case !Rated(&g):
		case g.Winner == side:
			e.Wins++
		case g.Winner == rules.Empty:
			e.Draws++
		default:
			e.Losses++
		}
		e.PlayedAt, e.changed = now, true
	}
	e.restsUntil = now.Add(min(time.Duration(e.Games())*restPerGame, longestRest))
	if e.Forfeits == forfeits {
		e.failures = 0
		return
	}
	e.barredUntil = now.Add(min(firstBar<<min(e.failures, 10), longestBar))
	e.failures++
}
