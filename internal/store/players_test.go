package store

import (
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/protocol"
)

func TestPlayersAreFoundByIDTokenAndName(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx := t.Context()
		person, token, err := s.CreatePlayer(ctx, "deep", false)
		must(0, err)
		expectError(t, "a person as a bot", errorOf(s.Bot(ctx, "deep")), account.ErrNotFound)
		newPerson(t, s, "deep") // people may share a name

		first, second := must(s.Enrol(ctx, "deep")), must(s.Enrol(ctx, "deep"))
		bot := must(s.Bot(ctx, "deep"))
		expect(t, "the bot", bot, protocol.Player{ID: bot.ID, Name: "deep", Bot: true})
		expect(t, "by its first token", must(s.PlayerByToken(ctx, first)), bot)
		expect(t, "by its second token", must(s.PlayerByToken(ctx, second)), bot)
		_, refused, err := s.CreatePlayer(ctx, "deep", true)
		expectError(t, "a second bot of the name", err, account.ErrNameTaken)
		expectError(t, "its token", errorOf(s.PlayerByToken(ctx, refused)), account.ErrUnknownToken)

		person.Name = "北"
		must(0, s.Rename(ctx, person.ID, person.Name))
		expect(t, "by id", must(s.Player(ctx, person.ID)), person)
		expect(t, "by token", must(s.PlayerByToken(ctx, token)), person)
		expectError(t, "an unknown id", errorOf(s.Player(ctx, "nobody")), account.ErrNotFound)
	})
}

func TestALinkIsGoodOnceAndNotForEver(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx, person := t.Context(), newPerson(t, s, "North")
		code := must(s.CreateLink(ctx, person.ID))
		linked, token, err := s.UseLink(ctx, strings.ToLower(code))
		expect(t, "the player", must(linked, err), person)
		expect(t, "by the new token", must(s.PlayerByToken(ctx, token)), person)
		_, _, err = s.UseLink(ctx, code)
		expectError(t, "a used code", err, account.ErrUnknownCode)

		code = must(s.CreateLink(ctx, person.ID))
		must(0, s.write(ctx, exec(`UPDATE links SET expires_at = expires_at - $1`, account.LinkLifetime.Milliseconds())))
		_, _, err = s.UseLink(ctx, code)
		expectError(t, "an old code", err, account.ErrUnknownCode)
		must(s.CreateLink(ctx, person.ID))
		expect(t, "links kept", must(s.ids(ctx, `SELECT player FROM links`)), []string{person.ID})
	})
}
