package metrics

import (
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	// namedGuests is how many bots besides the house's get a label of their own:
	// the first that play.
	namedGuests = 50
	// otherBots is the label of the rest. No bot's name has brackets.
	otherBots = "(other)"
)

// The values of the label "result".
const (
	win  = "win"
	draw = "draw"
	loss = "loss"
)

type botMetrics struct {
	games, forfeits *prometheus.CounterVec
	thinking        *prometheus.HistogramVec

	mu     sync.Mutex
	named  map[string]bool
	guests int
}

func newBotMetrics(factory promauto.Factory) *botMetrics {
	b := &botMetrics{
		games: factory.NewCounterVec(prometheus.CounterOpts{
			Name: "bot_games_total", Help: "Games that a bot won, drew or lost.",
		}, []string{"bot", "result"}),
		forfeits: factory.NewCounterVec(prometheus.CounterOpts{
			Name: "bot_forfeits_total", Help: "Games that a bot lost by forfeit or on time.",
		}, []string{"bot"}),
		thinking: factory.NewHistogramVec(prometheus.HistogramOpts{
			Name: "bot_think_seconds", Help: "Time from the start of a bot's turn to the arrival of its move.",
			Buckets: []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10, 30},
		}, []string{"bot"}),
		named: map[string]bool{},
	}
	for _, name := range append(bots.HouseNames(), otherBots) {
		b.add(name)
	}
	return b
}

// add creates all of a bot's series at once, so that a query can combine them. A
// guest's may be above zero when they are first scraped.
func (b *botMetrics) add(name string) {
	b.named[name] = true
	for _, result := range []string{win, draw, loss} {
		b.games.WithLabelValues(name, result)
	}
	b.forfeits.WithLabelValues(name)
	b.thinking.WithLabelValues(name)
}

func (b *botMetrics) label(bot protocol.Player) string {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.named[bot.Name] {
		if b.guests == namedGuests {
			return otherBots
		}
		b.guests++
		b.add(bot.Name)
	}
	return bot.Name
}

func (b *botMetrics) moved(move room.Move) {
	if move.By.Bot {
		b.thinking.WithLabelValues(b.label(move.By)).Observe(move.Thought.Seconds())
	}
}

func (b *botMetrics) ended(g game.Game) {
	for _, side := range []rules.Mark{rules.X, rules.O} {
		player := g.Seats.Of(side).Player
		if !player.Bot || g.Status == protocol.Aborted {
			continue
		}
		bot, result := b.label(player), loss
		switch {
		case g.Status == protocol.Tie:
			result = draw
		case g.Winner == side:
			result = win
		case g.Reason == protocol.ReasonForfeit || g.Reason == protocol.ReasonTime:
			b.forfeits.WithLabelValues(bot).Inc()
		}
		b.games.WithLabelValues(bot, result).Inc()
	}
}
