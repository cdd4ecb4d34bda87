package main

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/tictactoe/tictactoe/protocol"
)

// listenAddress is a flag's HOST:PORT, in which the host may be empty.
type listenAddress string

func (a *listenAddress) UnmarshalText(text []byte) error {
	_, port, err := net.SplitHostPort(string(text))
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil && len(text) > 0 {
		return fmt.Errorf("%q is not an address such as :8080 or 127.0.0.1:8080", text)
	}
	*a = listenAddress(text)
	return nil
}

// webAddress is a flag's URL, with its host as a browser would send it.
type webAddress struct {
	url *url.URL // nil if the flag is absent or empty
}

func (a *webAddress) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	u, err := url.Parse(string(text))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil {
		return fmt.Errorf("%q is not an address such as https://games.example.com", text)
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	u.Host = strings.TrimSuffix(strings.ToLower(u.Host), defaultPort)
	a.url = u
	return nil
}

// network is a flag's range of addresses, or a single address.
type network netip.Prefix

func (n *network) UnmarshalText(text []byte) error {
	prefix, err := netip.ParsePrefix(string(text))
	if address, notOne := netip.ParseAddr(string(text)); notOne == nil {
		prefix, err = address.Prefix(address.BitLen())
	}
	if err != nil {
		return fmt.Errorf("%q is not an address or a range such as 10.0.0.0/8", text)
	}
	*n = network(prefix)
	return nil
}

// count is a flag's whole number above zero.
type count int

func (c *count) UnmarshalText(text []byte) error {
	n, err := strconv.Atoi(string(text))
	if err != nil || n < 1 {
		return fmt.Errorf("%q is not a whole number above 0", text)
	}
	*c = count(n)
	return nil
}

// age is a flag's duration of a second or more, which may begin with whole days.
type age time.Duration

func (a *age) UnmarshalText(text []byte) error {
	days, rest, found := strings.Cut(string(text), "d")
	if !found {
		days, rest = "0", days
	}
	n, err := strconv.ParseUint(days, 10, 16)
	more, restErr := time.ParseDuration(cmp.Or(rest, "0"))
	total := time.Duration(n)*24*time.Hour + more
	if len(text) > 0 && (err != nil || restErr != nil || more < 0 || total < time.Second) {
		return fmt.Errorf("%q is not a time of a second or more, such as 30d or 12h", text)
	}
	*a = age(total)
	return nil
}

// startTime is a flag's time for an engine to load.
type startTime time.Duration

func (s *startTime) UnmarshalText(text []byte) error {
	limit, err := time.ParseDuration(string(text))
	if err != nil || limit < time.Millisecond || limit > 4*time.Minute {
		return fmt.Errorf("%q is not a time from 1ms to 4m, such as 30s", text)
	}
	*s = startTime(limit)
	return nil
}

// clock is a flag's time for each side, with any increment after a plus sign.
// Without units, as in 3+2, they are minutes and seconds.
type clock struct {
	*protocol.Clock // nil if the flag is absent
}

func (c *clock) UnmarshalText(text []byte) error {
	c.Clock = parseClock(string(text), "m")
	if c.Clock == nil {
		return fmt.Errorf("%q is not a clock such as 5m, 3m+2s or 0+2s", text)
	}
	return nil
}

// parseClock gives a bare number before the plus sign the unit. It returns nil for bad text.
func parseClock(text, unit string) *protocol.Clock {
	first, second, _ := strings.Cut(text, "+")
	initial, err := durationIn(unit, first)
	increment, incrementErr := durationIn("s", cmp.Or(second, "0"))
	if err != nil || incrementErr != nil || initial < 0 || increment < 0 || max(initial, increment) < time.Millisecond {
		return nil
	}
	return &protocol.Clock{InitialMs: int(initial.Milliseconds()), IncrementMs: int(increment.Milliseconds())}
}

// durationIn reads a duration, and gives a bare number the unit.
func durationIn(unit, text string) (time.Duration, error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += unit
	}
	return time.ParseDuration(text)
}

// eloBounds is a flag's two differences in Elo.
type eloBounds []float64

// Decode takes the next word even if it begins with a minus sign.
func (l *eloBounds) Decode(flag *kong.DecodeContext) error {
	text := flag.Scan.Pop().String()
	first, second, _ := strings.Cut(text, ",")
	elo0, err := strconv.ParseFloat(strings.TrimSpace(first), 64)
	elo1, secondErr := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if err != nil || secondErr != nil {
		return fmt.Errorf("%q is not two leads in Elo, such as 0,10", text)
	}
	*l = eloBounds{elo0, elo1}
	return nil
}
