package terminal

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func (t *table) tellOtherWords() {
	if t.noChat {
		t.screen.say(`You can also enter "draw" or "takeback".`)
	} else {
		t.screen.say(`You can also enter "draw", "takeback", or "say" and a message.`)
	}
}

// commandOf returns what a line other than a move asks for, on either turn, or
// nil if it is no such line.
func (t *table) commandOf(line string) protocol.Command {
	if t.state == nil || t.side() == rules.Empty || t.state.Status == protocol.Waiting {
		return nil
	}
	game, word := t.state.Game, strings.ToLower(line)
	if first, text, _ := strings.Cut(line, " "); strings.EqualFold(first, "say") {
		return &protocol.Chat{Game: game, Text: text}
	}
	verb, named, _ := strings.Cut(word, " ")
	if verb == "withdraw" {
		return &protocol.Withdraw{Game: game, What: t.meant(named, t.ownOffers())}
	}
	if t.state.Status != protocol.Play {
		return nil
	}
	switch verb {
	case "accept":
		return &protocol.Accept{Game: game, What: t.meant(named, t.questions())}
	case "decline":
		return &protocol.Decline{Game: game, What: t.meant(named, t.questions())}
	}
	switch word {
	case "draw", "takeback":
		return &protocol.Offer{Game: game, Seq: t.state.Seq, What: protocol.Proposal(word)}
	case "claim":
		return &protocol.Claim{Game: game}
	default:
		return nil
	}
}

// meant returns the offer that a line is about: the one that it names, or the
// only one that is open. With two open and none named, it is "".
func (t *table) meant(named string, open []protocol.OpenOffer) protocol.Proposal {
	switch {
	case named != "":
		return protocol.Proposal(strings.TrimSpace(named))
	case t.state.Status.Over():
		return protocol.ProposeRematch
	case len(open) == 0:
		return protocol.ProposeDraw // the server will say that there is none
	case len(open) == 1:
		return open[0].What
	default:
		return ""
	}
}

func (t *table) questions() []protocol.OpenOffer {
	return slices.DeleteFunc(slices.Clone(t.state.Offers), func(o protocol.OpenOffer) bool { return o.By == t.side() })
}

func (t *table) ownOffers() []protocol.OpenOffer {
	return slices.DeleteFunc(slices.Clone(t.state.Offers), func(o protocol.OpenOffer) bool { return o.By != t.side() })
}

// orCommand lets a line be a command before it is taken as an answer.
func (t *table) orCommand(ctx context.Context, line string, answer func(context.Context, string) error) error {
	switch command := t.commandOf(line); {
	case command == nil:
		return answer(ctx, line)
	case len(t.questions()) > 1 && (strings.EqualFold(line, "accept") || strings.EqualFold(line, "decline")),
		len(t.ownOffers()) > 1 && strings.EqualFold(line, "withdraw"):
		t.screen.say(`Two offers are open. Say which, as in "%s draw" or "%[1]s takeback".`, line)
		return nil
	default:
		return t.send(ctx, command)
	}
}

// isAside reports whether a refusal of the command leaves the game to go on.
func (t *table) isAside(command protocol.Command, refusal *protocol.Error) bool {
	switch command.(type) {
	case *protocol.Chat, *protocol.Claim, *protocol.Withdraw:
		return true
	case *protocol.Offer, *protocol.Accept, *protocol.Decline:
		return t.state != nil && t.state.Status == protocol.Play || refusal.Code == protocol.NotAllowed
	default:
		return false
	}
}

// showOffers tells of the draws and takebacks that have come or gone.
func (t *table) showOffers(before *protocol.State) {
	if t.state.Status != protocol.Play {
		return
	}
	for _, offer := range t.state.Offers {
		switch what := map[protocol.Proposal]string{
			protocol.ProposeDraw: "offers a draw", protocol.ProposeTakeback: "asks to take back a move",
		}[offer.What]; {
		case slices.Contains(before.Offers, offer):
		case offer.By.Other() == t.side():
			t.screen.say(`%s %s. Enter "accept" or "decline", or just play on.`, t.name(offer.By), what)
		default:
			t.screen.say("%s %s.", t.name(offer.By), what)
		}
	}
	for _, offer := range before.Offers {
		if len(before.Moves) == len(t.state.Moves) && !slices.Contains(t.state.Offers, offer) {
			t.sayClosed(offer)
		}
	}
}

// sayClosed tells of an offer that went unaccepted, and reports whether it is known
// to have been declined. A state does not say who closed it, so a player goes by
// whether their own command did.
func (t *table) sayClosed(offer protocol.OpenOffer) (declined bool) {
	own := offer.By == t.side()
	declined = own
	switch command := t.pending.(type) {
	case *protocol.Withdraw:
		declined = own && command.What != offer.What
	case *protocol.Decline:
		declined = own || command.What == offer.What
	}
	switch {
	case t.side() == rules.Empty || t.resuming:
		t.screen.say("The %s is no longer on offer.", offer.What)
		return false
	case declined:
		t.screen.say("%s declined the %s.", t.name(offer.By.Other()), offer.What)
	default:
		t.screen.say("%s withdrew the %s offer.", t.name(offer.By), offer.What)
	}
	return declined
}

func (t *table) showClocks() {
	if left := t.state.TimeLeftMs; left != nil {
		t.screen.say("Time left: %s %s, %s %s", t.name(rules.X), clockFace(left.X), t.name(rules.O), clockFace(left.O))
	}
}

func clockFace(ms int) string {
	left := time.Duration(ms) * time.Millisecond
	return fmt.Sprintf("%d:%02d", int(left.Minutes()), int(left.Seconds())%60)
}
