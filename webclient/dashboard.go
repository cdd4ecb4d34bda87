package webclient

// Dashboard charts the last minutes of a server's metrics.
type Dashboard struct {
	Site
	EveryMs           int64 // between refreshes
	Server, BotCharts []Chart
	Bots              []BotRow
}

// Template implements [Page].
func (Dashboard) Template() string { return "dashboard.html" }

// BotRow is what a bot has done since the server started.
type BotRow struct {
	Name string
	Score
	Forfeits int
	MeanMs   float64 // of a move
}
