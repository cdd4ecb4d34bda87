package terminal

import (
	"fmt"
	"slices"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// gameState is the game on show, as one player or spectator sees it.
type gameState struct {
	me    string          // the player's id, or "" for a spectator
	state *protocol.State // with every turn applied; nil until the first
	board rules.Game
}

func (g *gameState) setState(state *protocol.State) (err error) {
	g.board, err = state.Position()
	if err != nil {
		return fmt.Errorf("the server sent an impossible board: %w", err)
	}
	g.state = state
	return nil
}

// side returns the player's mark, the one on turn if they have both, or Empty.
func (g *gameState) side() rules.Mark {
	for _, side := range []rules.Mark{g.state.Turn, rules.X, rules.O} {
		if player := g.state.Players.Of(side); side != rules.Empty && player != nil && player.ID == g.me {
			return side
		}
	}
	return rules.Empty
}

func (g *gameState) name(side rules.Mark) string {
	if player := g.state.Players.Of(side); player != nil {
		return player.Name
	}
	return side.String()
}

func (g *gameState) offered(by rules.Mark) bool {
	return slices.Contains(g.state.Offers, protocol.OpenOffer{What: protocol.ProposeRematch, By: by})
}

func (g *gameState) opponentOffers() []protocol.OpenOffer {
	return slices.DeleteFunc(slices.Clone(g.state.Offers), func(o protocol.OpenOffer) bool { return o.By == g.side() })
}

func (g *gameState) ownOffers() []protocol.OpenOffer {
	return slices.DeleteFunc(slices.Clone(g.state.Offers), func(o protocol.OpenOffer) bool { return o.By != g.side() })
}
