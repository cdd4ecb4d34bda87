package ladder

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// wellTried is the games after which a version is among the last to be dropped.
const wellTried = 100

// Version is one program of a bot, on one board.
type Version struct {
	Number int
	Player protocol.Player
	Board  rules.Variant
	Name   string
	Record
}

// Record is what is stored of a version as JSON.
type Record struct {
	House     bool      `json:"house,omitempty"`
	EnteredAt time.Time `json:"enteredAt"` // when it last came on
	PlayedAt  time.Time `json:"playedAt,omitzero"`

	// These are its rated games.
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`

	// Forfeits counts losses on time too, and games that it was away from, which are not rated.
	Forfeits    int    `json:"forfeits"`
	LastForfeit string `json:"lastForfeit,omitempty"`

	Estimate *Estimate `json:"estimate,omitempty"` // nil until games link it to the anchor
	History  []Moment  `json:"history,omitempty"`
}

// Games returns how many are rated.
func (r Record) Games() int {
	return r.Wins + r.Draws + r.Losses
}

// Admit says who is there to play. Of too many guests, those who connected first take part.
// The house's bots do so only on the boards that have a guest.
func (l *Ladder) Admit(guests, house []Entrant, now time.Time) {
	guests = slices.SortedStableFunc(slices.Values(guests), func(a, b Entrant) int { return a.Since.Compare(b.Since) })
	guests = guests[:min(len(guests), l.limits.Guests)]
	type place struct {
		player, version string
		board           rules.Variant
	}
	var places []place
	entrants := map[place]*Entrant{}
	for _, entrant := range slices.Concat(house, guests) {
		for _, board := range entrant.Boards {
			if slices.ContainsFunc(guests, func(guest Entrant) bool { return slices.Contains(guest.Boards, board) }) {
				at := place{entrant.Player.ID, entrant.Version, board}
				places, entrants[at] = append(places, at), &entrant
			}
		}
	}
	for _, e := range l.versions {
		at := place{e.Player.ID, e.Name, e.Board}
		if entrants[at] != nil && e.entrant == nil {
			e.EnteredAt, e.changed = now, true
		}
		e.entrant = entrants[at]
		delete(entrants, at)
	}
	for _, at := range places {
		if entrant := entrants[at]; entrant != nil {
			l.add(entrant, at.board, now)
			delete(entrants, at)
		}
	}
}

// add makes a new version, unless there is no room for it yet.
func (l *Ladder) add(entrant *Entrant, board rules.Variant, now time.Time) {
	isOwn := func(e *entry) bool { return e.Board == board && e.Player.ID == entrant.Player.ID }
	isGuest := func(e *entry) bool { return e.Board == board && !e.House }
	if !entrant.House {
		hasRoom := l.makeRoom(isOwn, MaxVersionsPerBot) && l.makeRoom(isGuest, MaxVersions)
		if !hasRoom {
			return
		}
	}
	l.lastVersion++
	v := Version{l.lastVersion, entrant.Player, board, entrant.Version, Record{House: entrant.House, EnteredAt: now}}
	l.versions = append(l.versions, &entry{Version: v, entrant: entrant, changed: true})
}

// makeRoom drops one of some versions if there are as many as there may be. It takes
// one with few games if it can, and the one that has not played for longest.
func (l *Ladder) makeRoom(among func(*entry) bool, most int) bool {
	candidates := l.versionsWhere(among)
	if len(candidates) < most {
		return true
	}
	candidates = slices.DeleteFunc(candidates, func(e *entry) bool {
		inUse := func(p Pair) bool { return p.First == e.Number || p.Second == e.Number }
		return e.entrant != nil || slices.ContainsFunc(l.playing, inUse) || slices.ContainsFunc(l.changedPairs, inUse)
	})
	if len(candidates) == 0 {
		return false
	}
	dropped := slices.MinFunc(candidates, func(a, b *entry) int {
		return cmp.Or(min(a.Games()/wellTried, 1)-min(b.Games()/wellTried, 1), a.PlayedAt.Compare(b.PlayedAt))
	})
	l.versions = slices.DeleteFunc(l.versions, func(e *entry) bool { return e == dropped })
	maps.DeleteFunc(l.scores, func(o opponents, _ *Score) bool { return o.first == dropped.Number || o.second == dropped.Number })
	l.dropped, l.unfitted[dropped.Board] = append(l.dropped, dropped.Number), true
	return true
}
