package hub

import (
	"context"
	"math"

	"golang.org/x/time/rate"

	"github.com/tictactoe/tictactoe/protocol"
)

func newLimiter(perSecond float64, burst int) *rate.Limiter {
	if perSecond == 0 {
		return rate.NewLimiter(rate.Inf, 0)
	}
	return rate.NewLimiter(rate.Limit(perSecond), burst)
}

func isFull(limiter *rate.Limiter) bool {
	return limiter.Tokens() >= float64(limiter.Burst())
}

// spend takes a token, or returns a refusal with the advice.
func spend(limiter *rate.Limiter, advice string) error {
	allowed := limiter.Allow()
	if allowed {
		return nil
	}
	return tooFast(limiter, advice)
}

// tooFast returns a refusal with the time until the limiter has a token.
func tooFast(limiter *rate.Limiter, advice string) error {
	seconds := (1 - limiter.Tokens()) / float64(limiter.Limit())
	return &protocol.Error{Code: protocol.Limited, Message: advice, RetryMs: max(1, int(math.Ceil(seconds*1000)))}
}

// reached takes a limit of 0 as none.
func reached(count, limit int) bool {
	return limit > 0 && count >= limit
}

func (s *Session) checkCreationRate() error {
	if s.limits.CreatedPerMinute == 0 || s.user.creating.Tokens() >= 1 {
		return nil
	}
	return tooFast(s.user.creating, "You are starting games too quickly. Wait a moment.")
}

// atGameLimit reports whether the player has as many unfinished games as they may.
func (s *Session) atGameLimit(ctx context.Context) (bool, error) {
	if s.limits.Unfinished == 0 {
		return false, nil
	}
	ids, err := s.hub.config.Store.UnfinishedGames(ctx, s.Player().ID)
	return reached(len(ids), s.limits.Unfinished), err
}

// checkMayStart refuses one more game if the player's limits do.
func (s *Session) checkMayStart(ctx context.Context) error {
	if err := s.checkCreationRate(); err != nil {
		return err
	}
	atLimit, err := s.atGameLimit(ctx)
	if err == nil && atLimit {
		return protocol.Limited.Errorf("You have %d unfinished games. Finish one or call one off first.", s.limits.Unfinished)
	}
	return err
}
