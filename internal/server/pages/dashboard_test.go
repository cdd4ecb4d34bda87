package pages

import (
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/server/metrics"
)

func TestTheColoursGoToTheBotsThatPlayedLast(t *testing.T) {
	var line timeline
	wins := map[string]float64{"idle": 0}
	for minute, playing := range []string{"", "a b c d e f g h", "h", "z y x", "w v u"} {
		for name := range strings.FieldsSeq(playing) {
			wins[name]++
		}
		sample := metrics.Sample{At: time.Unix(int64(60*minute), 0), Bots: map[string]metrics.Bot{}}
		for name, count := range wins {
			sample.Bots[name] = metrics.Bot{Wins: count}
		}
		line.samples = append(line.samples, sample)
	}
	if got, want := strings.Join(line.activeBots(), ""), "ahuvwxyz"+"bcdefg"; got != want {
		t.Errorf("the bots are in the order %s, want %s", got, want)
	}
}
