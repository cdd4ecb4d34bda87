package tournament

import "time"

// Status says whether a tournament is being played.
type Status string

// The statuses. Only a stopped tournament can run again.
const (
	Waiting  Status = "WAITING" // it is open, and its maker has yet to start it
	Running  Status = "RUNNING"
	Stopped  Status = "STOPPED"
	Finished Status = "FINISHED"
)

// Report is a tournament as the API and the command give it.
type Report struct {
	ID        string    `json:"id"`
	Status    Status    `json:"status"`
	Maker     string    `json:"maker"` // a player's id
	CreatedAt time.Time `json:"createdAt"`
	Settings  Settings  `json:"settings"`
	Pruned    bool      `json:"pruned,omitempty"` // its games have been deleted for their age
	Results
}

// NewReport returns a tournament that has played no game, for completed settings. It is
// running, unless it is open. An open one has yet to be given its roster.
func NewReport(id, maker string, s Settings, now time.Time) Report {
	r := Report{ID: id, Status: Running, Maker: maker, CreatedAt: now.UTC().Truncate(time.Millisecond), Settings: s}
	if s.Open {
		r.Status, s = Waiting, s.WithRoster(nil)
	}
	r.Results = NewTable(s).Results()
	r.LeftMs = s.DurationMs
	return r
}

// Begun reports whether the tournament has ever been running.
func (r Report) Begun() bool {
	return !r.Settings.Open || !r.StartedAt.IsZero()
}

// Ref names a tournament and its maker.
type Ref struct {
	ID, Maker string
}

// Results is computed from a tournament's games. It is stored as JSON, of which a
// summary is the fields before Crosstable.
type Results struct {
	Games    int `json:"games"`    // that have a result
	Planned  int `json:"planned"`  // grows with tie-breaks; an SPRT or repeats may stop short of it
	Repeated int `json:"repeated"` // games that copy another, move for move and side for side
	Round    int `json:"round"`
	Rounds   int `json:"rounds"`
	Timing

	StoppedBy EarlyStop `json:"stoppedBy,omitempty"`
	Scale     Scale     `json:"scale,omitempty"` // empty in results that an earlier release computed

	// DecidedOpenings counts the openings that were not fair, though the fairest of their attempts.
	DecidedOpenings int `json:"decidedOpenings,omitempty"`

	Standings  []Standing `json:"standings"`         // the best first
	Crosstable [][]Score  `json:"crosstable"`        // of row against column, both in the order of Standings; empty in an arena
	Matches    []Match    `json:"matches,omitempty"` // of the rounds so far
	History    []Moment   `json:"history"`           // at most maxHistory, evenly spaced, and then the present

	// For two entrants, both of the first against the second.
	LOS  *float64 `json:"los,omitempty"` // the likelihood of superiority, from 0 to 1
	SPRT *SPRT    `json:"sprt,omitempty"`
}

// EarlyStop is why a tournament needs fewer games than were planned.
type EarlyStop string

// Repeats says that every pairing only repeats its earlier games.
const Repeats EarlyStop = "repeats"

// Score counts games by how they ended for one side.
type Score struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

// Played returns the number of games.
func (s Score) Played() int {
	return s.Wins + s.Draws + s.Losses
}

// Points returns one for each win and a half for each draw.
func (s Score) Points() float64 {
	return float64(s.Wins) + float64(s.Draws)/2
}

// Standing is how one entrant has done.
type Standing struct {
	Rank   int    `json:"rank"` // shared by those whom nothing separates
	Name   string `json:"name"`
	Played int    `json:"played"`
	Score
	Forfeits    int     `json:"forfeits"`              // among the losses
	LastForfeit string  `json:"lastForfeit,omitempty"` // its reason
	Points      float64 `json:"points"`                // with those for byes

	// Elo is from one fit of all games, on Results.Scale, and EloError half the width of
	// its 95% interval. Where the games cannot give one, EloNote is the [Caveat] in words.
	Elo      *float64 `json:"elo"`
	EloError *float64 `json:"eloError"`
	EloNote  string   `json:"eloNote,omitempty"`

	// Of its moves after the openings. Both are zero if none was timed.
	MeanMs    int `json:"meanMs,omitempty"`
	LongestMs int `json:"longestMs,omitempty"`

	Absent bool `json:"absent,omitempty"` // it is not connected, so its games are put off

	// In an open tournament.
	Player  string `json:"player,omitempty"` // an id
	Bot     bool   `json:"bot,omitempty"`
	Playing bool   `json:"playing,omitempty"`
	Paused  bool   `json:"paused,omitempty"`
	Removed bool   `json:"removed,omitempty"`
	Streak  int    `json:"streak,omitempty"` // in an arena: its wins in a row

	Byes     int      `json:"byes,omitempty"`
	Buchholz *float64 `json:"buchholz,omitempty"` // in a Swiss: the points of its opponents
	OutIn    int      `json:"outIn,omitempty"`    // in a knockout: the round that it lost
	OutByLot bool     `json:"outByLot,omitempty"`
}

// Moment is a point in the history: the ratings after some number of games.
type Moment struct {
	Games int        `json:"games"`
	Elo   []*float64 `json:"elo"` // in the order of the entrants
}

// SPRT is the state of a sequential test between two leads, in normalized Elo.
type SPRT struct {
	Elo0   float64 `json:"elo0"`
	Elo1   float64 `json:"elo1"`
	LLR    float64 `json:"llr"`
	Lower  float64 `json:"lower"`
	Upper  float64 `json:"upper"`
	Result string  `json:"result,omitempty"` // "H0" or "H1", once LLR has reached a bound
}
