package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

// cutEntrant splits [NAME=]VALUE. The name is "" for a value that is for all.
func cutEntrant(text []byte) (name, value string) {
	name, value, named := strings.Cut(string(text), "=")
	if !named {
		return "", name
	}
	return name, value
}

// entrantClock is a flag's [NAME=]CLOCK. Without units, as in 10+0.1, both parts are
// seconds, as in other managers of engines.
type entrantClock struct {
	entrant string
	clock   *protocol.Clock
}

func (c *entrantClock) UnmarshalText(text []byte) error {
	name, value := cutEntrant(text)
	*c = entrantClock{name, parseClock(value, "s")}
	if c.clock == nil {
		return fmt.Errorf("%q is not a clock such as 10s+100ms, or mine=10s+100ms for one entrant", text)
	}
	return nil
}

// entrantNodes is a flag's [NAME=]N.
type entrantNodes struct {
	entrant string
	nodes   count
}

func (n *entrantNodes) UnmarshalText(text []byte) error {
	name, value := cutEntrant(text)
	n.entrant = name
	return n.nodes.UnmarshalText([]byte(value))
}

// anchor is a flag's NAME=ELO.
type anchor struct {
	*tournament.Anchor // nil if the flag is absent
}

func (a *anchor) UnmarshalText(text []byte) error {
	name, value := cutEntrant(text)
	elo, err := strconv.ParseFloat(value, 64)
	if name == "" || err != nil {
		return fmt.Errorf("%q is not an entrant and its Elo, such as medium=1500", text)
	}
	a.Anchor = &tournament.Anchor{Name: name, Elo: elo}
	return nil
}

// withLimits adds clocks and nodes to settings, for all or for the entrant that each names.
func withLimits(s tournament.Settings, clocks []entrantClock, nodes []entrantNodes) tournament.Settings {
	options := map[string]tournament.Options{}
	for _, c := range clocks {
		options[c.entrant] = tournament.Options{Clock: c.clock}
	}
	for _, n := range nodes {
		options[n.entrant] = tournament.Options{Clock: options[n.entrant].Clock, Nodes: int(n.nodes)}
	}
	s.Clock, s.Nodes, s.Options = options[""].Clock, options[""].Nodes, options
	delete(options, "")
	return s
}
