package store

import (
	"context"
	"sync"
	"testing"

	"github.com/tictactoe/tictactoe/internal/account"
)

func TestOfTwoDevicesThatRevokeEachOtherOneRemains(t *testing.T) {
	a, b := twoNodes(t)
	ctx := t.Context()
	for range 10 {
		player, first, err := a.CreatePlayer(ctx, "North", false)
		_, second, linkErr := a.UseLink(ctx, must(a.CreateLink(ctx, must(player, err).ID)))
		must(0, linkErr)
		var errs [2]error
		var revoking sync.WaitGroup
		revoking.Go(func() { errs[0] = a.RevokeOtherTokens(ctx, player.ID, first) })
		revoking.Go(func() { errs[1] = b.RevokeOtherTokens(ctx, player.ID, second) })
		revoking.Wait()
		kept, refusal := first, errs[1]
		if errs[0] != nil {
			kept, refusal = second, errs[0]
		}
		expectError(t, "the later one", refusal, account.ErrUnknownToken)
		expect(t, "tokens", must(a.TokenHashes(ctx, player.ID)), []account.TokenHash{account.HashToken(kept)})
	}
	expect(t, "changes", len(must(a.ChangedAfter(ctx, 0))), 10)
}

func TestARefusedRevocationFailsNoCommit(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx, south := t.Context(), newPerson(t, s, "South")
		north, token, err := s.CreatePlayer(ctx, "North", false)
		expectError(t, "another's token", s.RevokeToken(ctx, south.ID, must(token, err)), account.ErrUnknownToken)
		must(0, s.lastCommit.Load().err)
		must(0, s.RevokeOtherTokens(ctx, north.ID, token))
		expect(t, "changes with no token revoked", must(s.ChangedAfter(ctx, 0)), nil)
		must(0, s.RevokeToken(ctx, north.ID, token))
		expectError(t, "a revoked token", errorOf(s.PlayerByToken(ctx, token)), account.ErrUnknownToken)
	})
}

func TestRevokingATokenVoidsTheLinkCode(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx := t.Context()
		for name, revoke := range map[string]func(ctx context.Context, player, token string) error{
			"RevokeToken": s.RevokeToken, "RevokeOtherTokens": s.RevokeOtherTokens,
		} {
			north, token, err := s.CreatePlayer(ctx, "North", false)
			code := must(s.CreateLink(ctx, must(north, err).ID))
			must(0, revoke(ctx, north.ID, token))
			_, _, err = s.UseLink(ctx, code)
			expectError(t, "the code after "+name, err, account.ErrUnknownCode)
		}
	})
}
