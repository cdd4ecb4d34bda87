package webclient

// Dashboard charts a server's recent metrics.
type Dashboard struct {
	Site
	Spans             []Filter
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
