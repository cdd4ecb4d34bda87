package protocol

import (
	"cmp"
	"strings"

	"github.com/tictactoe/tictactoe/rules"
)

const (
	maxKeyLength  = 200
	defaultPaceMs = 1000
	maxTimeMs     = 24 * 60 * 60 * 1000
	maxPaceMs     = 60_000
)

// Bot returns the name in a [BotSeat], and whether s is one.
func (s Seat) Bot() (name string, ok bool) {
	name, ok = strings.CutPrefix(string(s), "bot:")
	return name, ok && name != ""
}

// complete fills in a command's defaults, and refuses what is wrong with it
// whatever the state of any game.
func complete(command Command) *Error {
	switch c := command.(type) {
	case *Create:
		return completeCreate(c)
	case *Seek:
		return cmp.Or(completeVariant(&c.Variant), checkClock(c.Clock))
	case *Unseek:
		if c.Variant != (rules.Variant{}) || c.Clock != nil || c.Swap {
			return cmp.Or(completeVariant(&c.Variant), checkClock(c.Clock))
		}
	case *Resign:
		return checkText(`"detail"`, c.Detail, maxLineLength)
	case *Chat:
		if !strings.ContainsFunc(c.Text, isVisible) {
			return BadRequest.Errorf("A chat line needs at least one visible character.")
		}
		return checkText("A chat line", c.Text, maxLineLength)
	case *Offer:
		return checkProposal(c.What)
	case *Accept:
		return checkProposal(c.What)
	case *Withdraw:
		return checkProposal(c.What)
	case *Decline:
		if c.What != ProposeChallenge && checkProposal(c.What) != nil {
			return BadRequest.Errorf(`"what" must be "rematch", "draw", "takeback" or "challenge", not %.40q.`, c.What)
		}
	}
	return nil
}

func completeVariant(v *rules.Variant) *Error {
	*v = v.WithDefaults()
	if err := v.Validate(); err != nil {
		return BadRequest.Errorf("There is no such board: %v.", err)
	}
	return nil
}

func completeCreate(c *Create) *Error {
	c.X, c.O, c.PaceMs = cmp.Or(c.X, Me), cmp.Or(c.O, Open), cmp.Or(c.PaceMs, new(defaultPaceMs))
	for _, seat := range []Seat{c.X, c.O} {
		if _, bot := seat.Bot(); !bot && seat != Me && seat != Open {
			return BadRequest.Errorf(`A seat is "me", "open" or "bot:NAME", not %.40q.`, seat)
		}
	}
	if c.Swap && len(c.Opening) > 0 {
		return BadRequest.Errorf("A game with the swap rule starts from the empty board.")
	}
	if *c.PaceMs < 0 || *c.PaceMs > maxPaceMs {
		return BadRequest.Errorf(`"paceMs" must be 0 to %d, not %d.`, maxPaceMs, *c.PaceMs)
	}
	if c.MoveMs < 0 || c.MoveMs > maxTimeMs {
		return BadRequest.Errorf(`"moveMs" must be 1 to %d, not %d.`, maxTimeMs, c.MoveMs)
	}
	return cmp.Or(completeVariant(&c.Variant), checkClock(c.Clock), checkText(`"key"`, c.Key, maxKeyLength), completeNames(c))
}

// completeNames lets either name be left out, for the player's own.
func completeNames(c *Create) *Error {
	if c.Names == nil {
		return nil
	}
	if c.X != Me || c.O != Me {
		return BadRequest.Errorf(`"names" is for two people on one device: set both "X" and "O" to "me".`)
	}
	for _, name := range []*string{&c.Names.X, &c.Names.O} {
		if *name == "" {
			continue
		}
		clean, err := CleanName(*name)
		if err != nil {
			return BadRequest.Errorf("%v", err)
		}
		*name = clean
	}
	return nil
}

func checkClock(c *Clock) *Error {
	if c != nil && (*c == Clock{} || c.InitialMs < 0 || c.InitialMs > maxTimeMs || c.IncrementMs < 0 || c.IncrementMs > maxTimeMs) {
		return BadRequest.Errorf("A clock needs some time, and can give at most a day at once.").
			WithHint(`A "clock" needs "initialMs" and "incrementMs" from 0 to %d (a day), and not both 0.`, maxTimeMs)
	}
	return nil
}

func checkProposal(what Proposal) *Error {
	if what != ProposeRematch && what != ProposeDraw && what != ProposeTakeback {
		return BadRequest.Errorf(`"what" must be "rematch", "draw" or "takeback", not %.40q.`, what)
	}
	return nil
}
