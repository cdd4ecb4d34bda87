package store

import (
	"testing"

	"github.com/tictactoe/tictactoe/internal/account"
)

func TestABotKeepsANameThatTheHouseReservesLater(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx := t.Context()
		guest, token, err := s.CreatePlayer(ctx, "casual", true)
		must(0, err)

		house := must(s.HouseBot(ctx, "casual"))
		if house != account.HouseBot("house-casual") || must(s.Player(ctx, house.ID)) != house {
			t.Errorf("the house bot is %v", house)
		}
		if must(s.PlayerByToken(ctx, token)) != guest || must(s.Bot(ctx, "casual")) != guest {
			t.Error("the guest lost its name")
		}

		must(0, s.Rename(ctx, guest.ID, "other"))
		if later := must(s.HouseBot(ctx, "casual")); later != house {
			t.Errorf("once the name is free, the house bot is %v", later)
		}
	})
}
