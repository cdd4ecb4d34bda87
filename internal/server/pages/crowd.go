package pages

import (
	"sync"
	"time"
)

// There is a crowd for crowdLasts after crowdPolls polls have come within
// crowdWindow: 50 viewers who poll each second, or 100 who poll every other.
const (
	crowdPolls  = 200
	crowdWindow = 4 * time.Second
	crowdLasts  = time.Minute
)

// crowdMeter tells when tournaments have too many viewers to send each of them every
// move of every board. The zero value is ready to use.
type crowdMeter struct {
	mu          sync.Mutex
	windowBegan time.Time
	polls       int
	until       time.Time
}

func (m *crowdMeter) countPoll() {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	if now.Sub(m.windowBegan) >= crowdWindow {
		m.windowBegan, m.polls = now, 0
	}
	m.polls++
	if m.polls > crowdPolls {
		m.until = now.Add(crowdLasts)
	}
}

func (m *crowdMeter) crowded() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return time.Now().Before(m.until)
}
