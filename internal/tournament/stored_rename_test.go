package tournament

import (
	"encoding/json"
	"testing"
)

func TestRenamingABotCarriesItsSettingsAndKeepsOtherNamesForIt(t *testing.T) {
	before := Report{Settings: Settings{
		Entrants: []string{"old", "copy"}, Anchor: &Anchor{Name: "old", Elo: 5},
		Options: map[string]Options{"old": {Nodes: 7}, "copy": {Bot: "old"}},
	}}
	s := before.WithEntrantRenamed("old", "new").Settings
	got, _ := json.Marshal([]any{s.Entrants, s.Anchor, s.Options, before.Settings.Bot("copy")})
	if want := `[["new","copy"],{"name":"new","elo":5},{"copy":{"bot":"new"},"new":{"nodes":7}},"old"]`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
