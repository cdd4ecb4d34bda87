package remote

import (
	"errors"
	"strconv"
	"sync"
	"testing"
)

func useEmptyConfig(t *testing.T) {
	folder := t.TempDir()
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(variable, folder)
	}
}

func profileAt(t *testing.T, server string) *Profile {
	t.Helper()
	address, err := ParseAddress(server)
	if err != nil {
		t.Fatal(err)
	}
	profile, err := OpenProfile(address)
	if err != nil {
		t.Fatal(err)
	}
	return profile
}

func TestOfTokensAddedAtOnceExactlyOneIsKept(t *testing.T) {
	useEmptyConfig(t)
	winners := make(chan string, 8)
	var adding sync.WaitGroup
	for i := range cap(winners) {
		profile := profileAt(t, "localhost:1")
		adding.Go(func() {
			if player, err := profile.Add(strconv.Itoa(i)); err == nil {
				winners <- player.Token
			} else if !errors.Is(err, ErrConcurrentSignUp) {
				t.Error(err)
			}
		})
	}
	adding.Wait()
	if kept, err := profileAt(t, "localhost:1").players(); len(winners) != 1 || len(kept) != 1 || kept[0].Token != <-winners {
		t.Errorf("kept %v, %v", kept, err)
	}
}

func TestSpellingsOfOneServerShareAProfile(t *testing.T) {
	useEmptyConfig(t)
	seen := map[string]bool{}
	for _, spellings := range [][]string{
		{"localhost:8080", "http://127.0.0.1:8080/", "[::1]:8080", "0.0.0.0:8080", "LOCALHOST.:8080/g/abc"},
		{"localhost", "127.0.0.1:80"},
		{"https://localhost"},
		{"https://games.example", "https://games.example:443"},
		{"https://games.example/other"},
	} {
		want := profileAt(t, spellings[0]).folder
		for _, spelling := range spellings {
			if got := profileAt(t, spelling).folder; got != want || seen[got] {
				t.Errorf("%s is kept in %s", spelling, got)
			}
		}
		seen[want] = true
	}
}

func TestAnAliasWorksOneWayAndReplacesNothing(t *testing.T) {
	useEmptyConfig(t)
	claimant, claimed := profileAt(t, "a.example"), profileAt(t, "b.example")
	a, errA := claimant.Add("a")
	_, errB := claimed.Add("b")
	if err := errors.Join(errA, errB, a.Alias(claimed.address)); err != nil {
		t.Fatal(err)
	}
	atA, _ := claimant.players()
	atB, _ := claimed.players()
	if len(atA) != 1 || len(atB) != 2 || atB[0].Token != "b" || *atB[1] != *a {
		t.Errorf("the players are %v and %v", atA, atB)
	}
}

func TestSavedGamesAreBounded(t *testing.T) {
	player := &Player{folder: t.TempDir()}
	for i := range maxSavedGames + 5 {
		if err := player.SaveGame(strconv.Itoa(i), "game"+strconv.Itoa(i)); err != nil {
			t.Fatal(err)
		}
	}
	if count, last := len(player.gameFiles()), strconv.Itoa(maxSavedGames+4); count != maxSavedGames || player.SavedGame(last) != "game"+last {
		t.Errorf("there are %d notes, and the last is %q", count, player.SavedGame(last))
	}
}
