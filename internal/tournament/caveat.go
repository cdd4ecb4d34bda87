package tournament

// Caveat says why an entrant's Elo or its error is missing, or misleads. It is worked
// out from the numbers, and never stored. The zero Caveat is none.
type Caveat struct {
	Gist, Detail string
}

// Caveat returns that of a standing in a tournament with these settings.
func (s Standing) Caveat(settings Settings) Caveat {
	switch {
	case s.Elo == nil:
		return Caveat{Gist: "no game to rate"}
	case settings.Anchor != nil && settings.Anchor.Name == s.Name:
		return Caveat{Gist: "the anchor"}
	case s.EloError == nil:
		return Caveat{"no error bar", "no chain of games links it to all that it is measured from"}
	case s.Wins == s.Played:
		return Caveat{"dropped no point", "it may be much stronger than its rating"}
	case s.Losses == s.Played:
		return Caveat{"scored no point", "it may be much weaker than its rating"}
	default:
		return Caveat{}
	}
}

func (c Caveat) String() string {
	if c.Detail == "" {
		return c.Gist
	}
	return c.Gist + ": " + c.Detail
}
