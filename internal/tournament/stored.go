package tournament

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Encode returns the two columns of JSON in which a report is stored. They leave out the
// tournament's name and all that a roster gives, so that no person's name is in them.
func (r Report) Encode() (settings, results string, err error) {
	r.Standings = slices.Clone(r.Standings)
	for i := range r.Standings {
		s := &r.Standings[i]
		s.EloNote = ""
		if s.Player != "" {
			s.Name = ""
		}
	}
	r.Settings.Name = ""
	if r.Settings.Open {
		r.Settings = r.Settings.WithRoster(nil)
	}
	settingsJSON, settingsErr := json.Marshal(r.Settings)
	resultsJSON, resultsErr := json.Marshal(r.Results)
	return string(settingsJSON), string(resultsJSON), errors.Join(settingsErr, resultsErr)
}

// Decode reads what Encode returned. Its error is [ErrDamaged].
func (r *Report) Decode(settings, results []byte) error {
	if err := errors.Join(json.Unmarshal(settings, &r.Settings), json.Unmarshal(results, &r.Results)); err != nil {
		return fmt.Errorf("%w: %s: %w", ErrDamaged, r.ID, err)
	}
	for i, s := range r.Standings {
		r.Standings[i].EloNote = s.Caveat(r.Settings).String()
	}
	return nil
}

// DecodeSummary is like Decode, but stops at the crosstable, which with what follows is
// nine tenths of a large report. The key cannot match inside a string, where quotes are escaped.
func (r *Report) DecodeSummary(settings, results []byte) error {
	if summary, _, found := bytes.Cut(results, []byte(`,"crosstable":`)); found {
		results = slices.Concat(summary, []byte("}"))
	}
	return r.Decode(settings, results)
}

// WithEntrantRenamed returns a copy of the report in which an entrant has a new name.
func (r Report) WithEntrantRenamed(from, to string) Report {
	isAnotherBot := r.Settings.Bot(from) != from
	r.Settings.Options = maps.Clone(r.Settings.Options)
	for entrant, own := range r.Settings.Options {
		if own.Bot == from {
			own.Bot = to
			r.Settings.Options[entrant] = own
		}
	}
	if isAnotherBot { // the entrant of that name keeps it
		return r
	}
	r.Settings.Entrants, r.Standings = slices.Clone(r.Settings.Entrants), slices.Clone(r.Standings)
	if i := slices.Index(r.Settings.Entrants, from); i >= 0 {
		r.Settings.Entrants[i] = to
	}
	if own, found := r.Settings.Options[from]; found {
		delete(r.Settings.Options, from)
		r.Settings.Options[to] = own
	}
	if a := r.Settings.Anchor; a != nil && a.Name == from {
		r.Settings.Anchor = &Anchor{Name: to, Elo: a.Elo}
	}
	if i := slices.IndexFunc(r.Standings, func(s Standing) bool { return s.Name == from }); i >= 0 {
		r.Standings[i].Name = to
	}
	return r
}
