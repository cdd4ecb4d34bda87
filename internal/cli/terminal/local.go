package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Local is a game on this terminal, with no server.
type Local struct {
	Variant     rules.Variant
	Players     [2]Player // the first is X, unless RandomSides
	RandomSides bool
	Swap        bool          // O may take X's side after the first move
	Pace        time.Duration // between the moves of two bots
}

// Player is a bot, or a person if Bot is nil.
type Player struct {
	Name string
	Bot  bots.Strategy
}

var (
	errLeft    = errors.New("the player left")
	errForfeit = errors.New("the player forfeited")
	errSwap    = errors.New("the player swapped sides")

	titles = [2]string{"Player one", "Player two"}
)

// PlayLocally plays games until the players decline another, the input ends or
// ctx does.
func PlayLocally(ctx context.Context, s *Screen, l Local) error {
	for i := range l.Players {
		l.Players[i].Name = cmp.Or(l.Players[i].Name, titles[i])
	}
	for {
		err := l.round(ctx, s)
		if errors.Is(err, errLeft) || ctx.Err() != nil {
			return nil
		}
		if err != nil {
			return err
		}
		again := askAgain(ctx, s)
		if !again {
			return nil
		}
	}
}

// round asks for the names and plays one game. An empty name keeps the last.
func (l *Local) round(ctx context.Context, s *Screen) error {
	for i, player := range l.Players {
		if player.Bot != nil {
			continue
		}
		name, err := askName(ctx, s, titles[i]+", what is your name?", player.Name)
		if errors.Is(err, errForfeit) {
			s.say(wins, l.Players[1-i].Name)
			return nil
		}
		if err != nil {
			return err
		}
		l.Players[i].Name = name
	}

	seats := protocol.Sides[Player]{X: l.Players[0], O: l.Players[1]}
	if l.RandomSides {
		if rand.IntN(2) == 0 {
			seats.X, seats.O = seats.O, seats.X
		}
		s.say("%s begins, as X.", seats.X.Name)
	}
	return l.play(ctx, s, seats)
}

func (l *Local) play(ctx context.Context, s *Screen, seats protocol.Sides[Player]) error {
	game, err := rules.New(l.Variant)
	if err != nil {
		return err
	}
	var pace time.Duration
	if seats.X.Bot != nil && seats.O.Bot != nil {
		pace = l.Pace
	} else {
		l.sayRules(s)
	}

	var moves []rules.Cell
	swap := noSwapRule
	if l.Swap {
		swap = swapOpen
	}
	s.showBoard(game, moves)
	for game.Status() == rules.Play {
		var move rules.Cell
		if player := seats.Of(game.Turn()); player.Bot != nil {
			move, err = botMove(ctx, s, player.under(swap), bots.Position{Game: game, Moves: moves}, pace)
		} else {
			if swap == swapOpen && len(moves) == 1 {
				s.explainSwap(seats.X.Name)
			}
			move, err = askMove(ctx, s, player.Name, bots.Position{Game: game, Moves: moves}, swap)
		}
		switch {
		case errors.Is(err, errSwap):
			seats.X, seats.O, swap = seats.O, seats.X, swapUsed
			s.saySwapped(seats.X.Name, seats.O.Name)
			continue
		case errors.Is(err, errForfeit):
			s.say(wins, seats.Of(game.Turn().Other()).Name)
			return nil
		case err == nil:
			game, err = game.Play(move)
		}
		if err != nil {
			return err
		}
		moves = append(moves, move)
		s.showBoard(game, moves)
	}

	if game.Status() == rules.Tie {
		s.say(catsGame)
	} else {
		s.say(wins, seats.Of(game.Winner()).Name)
	}
	return nil
}

func (l *Local) sayRules(s *Screen) {
	if l.Variant.Rule == rules.Exact {
		s.say("%s %s", exactFive, howToMove)
	} else {
		s.say("%d in a row to win. %s", l.Variant.LineLength, howToMove)
	}
	if l.Swap {
		s.say(swapRule)
	}
}

// botMove counts the bot's thinking towards the pace.
func botMove(ctx context.Context, s *Screen, player Player, position bots.Position, pace time.Duration) (rules.Cell, error) {
	due := time.Now().Add(pace)
	move, err := player.Bot.Move(ctx, position)
	if err != nil {
		return move, fmt.Errorf("%s has no move: %w", player.Name, err)
	}
	if !wait.Sleep(ctx, time.Until(due)) {
		return move, errLeft
	}
	s.sayMove(player.Name, position.Game.Turn(), move)
	return move, nil
}

// askInGame is ask at a prompt where the player may forfeit.
func askInGame(ctx context.Context, s *Screen, question string) (string, error) {
	answer, ok := s.ask(ctx, question)
	switch {
	case !ok:
		return "", errLeft
	case isForfeit(answer):
		return "", errForfeit
	default:
		return answer, nil
	}
}

func askName(ctx context.Context, s *Screen, question, fallback string) (string, error) {
	for {
		answer, err := askInGame(ctx, s, question)
		if err != nil {
			return "", err
		}
		name, err := protocol.CleanName(cmp.Or(answer, fallback))
		if err == nil {
			return name, nil
		}
		s.say("%v", err)
	}
}

func askMove(ctx context.Context, s *Screen, name string, position bots.Position, swap swapState) (rules.Cell, error) {
	game := position.Game
	for {
		answer, err := askInGame(ctx, s, movePrompt(name, game.Turn()))
		if err != nil {
			return rules.Cell{}, err
		}
		move, problem := readMove(game, answer)
		switch {
		case isSwap(answer) && swap == swapOpen && len(position.Moves) == 1:
			return move, errSwap
		case isSwap(answer) && swap != noSwapRule:
			problem = noSwap
		case problem == "":
			return move, nil
		}
		s.say("%s", problem)
	}
}

func askAgain(ctx context.Context, s *Screen) bool {
	for {
		answer, ok := s.ask(ctx, playAgain)
		if yes, understood := readYesOrNo(answer); understood || !ok {
			return yes
		}
		s.say(yesOrNo)
	}
}
