package terminal

import (
	"context"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// commandOf returns what a line other than a move asks for, on either turn, or
// nil if it is no such line.
func (g *gameState) commandOf(line string) protocol.Command {
	if g.state == nil || g.side() == rules.Empty || g.state.Status == protocol.Waiting {
		return nil
	}
	game, word := g.state.Game, strings.ToLower(line)
	if first, text, _ := strings.Cut(line, " "); strings.EqualFold(first, "say") {
		return &protocol.Chat{Game: game, Text: text}
	}
	verb, named, _ := strings.Cut(word, " ")
	if verb == "withdraw" {
		return &protocol.Withdraw{Game: game, What: g.offerMeant(named, g.ownOffers())}
	}
	if g.state.Status != protocol.Play {
		return nil
	}
	switch verb {
	case "accept":
		return &protocol.Accept{Game: game, What: g.offerMeant(named, g.opponentOffers())}
	case "decline":
		return &protocol.Decline{Game: game, What: g.offerMeant(named, g.opponentOffers())}
	}
	switch word {
	case "draw", "takeback":
		return &protocol.Offer{Game: game, Seq: g.state.Seq, What: protocol.Proposal(word)}
	case "claim":
		return &protocol.Claim{Game: game}
	default:
		return nil
	}
}

// offerMeant returns the offer that a line is about: the one that it names, or the only one
// that is open. With two open and none named, it is "".
func (g *gameState) offerMeant(named string, open []protocol.OpenOffer) protocol.Proposal {
	switch {
	case named != "":
		return protocol.Proposal(strings.TrimSpace(named))
	case g.state.Status.Over():
		return protocol.ProposeRematch
	case len(open) == 0:
		return protocol.ProposeDraw // the server will say that there is none
	case len(open) == 1:
		return open[0].What
	default:
		return ""
	}
}

// handleLine sends the command that a line asks for, or else passes the line to answer.
func (p *prompter) handleLine(ctx context.Context, line string, answer func(context.Context, string) error) error {
	switch command, other := p.commandOf(line), p.otherCommandOf(line); {
	case other != nil:
		other(ctx)
		return nil
	case command == nil:
		return answer(ctx, line)
	case len(p.opponentOffers()) > 1 && (strings.EqualFold(line, "accept") || strings.EqualFold(line, "decline")),
		len(p.ownOffers()) > 1 && strings.EqualFold(line, "withdraw"):
		p.screen.say(`Two offers are open. Say which, as in "%s draw" or "%[1]s takeback".`, line)
		return nil
	default:
		return p.send(ctx, command)
	}
}

func (s *session) otherCommandOf(line string) func(context.Context) {
	if s.otherCommand == nil {
		return nil
	}
	return s.otherCommand(line)
}

// isRecoverable reports whether play can go on after this refusal of the command.
func (g *gameState) isRecoverable(command protocol.Command, refusal *protocol.Error) bool {
	switch command.(type) {
	case *protocol.Chat, *protocol.Claim, *protocol.Withdraw, *protocol.Swap:
		return true
	case *protocol.Offer, *protocol.Accept, *protocol.Decline:
		return g.state != nil && g.state.Status == protocol.Play || refusal.Code == protocol.NotAllowed
	default:
		return false
	}
}

// showOffers tells of the draws and takebacks that have come or gone.
func (s *session) showOffers(before *protocol.State) {
	if s.state.Status != protocol.Play {
		return
	}
	for _, offer := range s.state.Offers {
		switch what := map[protocol.Proposal]string{
			protocol.ProposeDraw: "offers a draw", protocol.ProposeTakeback: "asks to take back a move",
		}[offer.What]; {
		case slices.Contains(before.Offers, offer):
		case offer.By.Other() == s.side():
			s.screen.say(`%s %s. Enter "accept" or "decline", or just play on.`, s.name(offer.By), what)
		default:
			s.screen.say("%s %s.", s.name(offer.By), what)
		}
	}
	for _, offer := range before.Offers {
		if len(before.Moves) == len(s.state.Moves) && before.Swapped == s.state.Swapped && !slices.Contains(s.state.Offers, offer) {
			s.sayClosed(offer)
		}
	}
}

// sayClosed tells of an offer that went unaccepted, and reports whether it is known
// to have been declined. A state does not say who closed it, so a player goes by
// whether their own command did.
func (s *session) sayClosed(offer protocol.OpenOffer) (declined bool) {
	own := offer.By == s.side()
	declined = own
	switch command := s.pending.(type) {
	case *protocol.Withdraw:
		declined = own && command.What != offer.What
	case *protocol.Decline:
		declined = own || command.What == offer.What
	}
	switch {
	case s.side() == rules.Empty || s.resuming:
		s.screen.say("The %s is no longer on offer.", offer.What)
		return false
	case declined:
		s.screen.say("%s declined the %s.", s.name(offer.By.Other()), offer.What)
	default:
		s.screen.say("%s withdrew the %s offer.", s.name(offer.By), offer.What)
	}
	return declined
}
