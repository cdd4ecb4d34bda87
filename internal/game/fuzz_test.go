package game

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// FuzzStep reads a kind of game from setup, and an action from each three bytes
// of actions: who, what, and a detail.
func FuzzStep(f *testing.F) {
	for setup := range uint8(128) {
		f.Add(setup, []byte{
			0, 5, 0, 1, 5, 0, 0, 0, 0, 1, 0, 4, 0, 0, 1, 0, 6, 1, 1, 7, 1, 0, 11, 2, 0, 0, 1, 1, 0, 5, 2, 0, 6, 1, 12, 0, 0, 13, 1,
			0, 11, 9, 0, 10, 0, 0, 0, 2, 1, 6, 0, 0, 8, 0, 1, 9, 0, 0, 6, 2, 1, 7, 2, 1, 0, 8, 0, 11, 255,
		})
	}
	f.Fuzz(func(t *testing.T, setup uint8, actions []byte) {
		by := Actor{Moment: Moment{Now: time.Unix(1, 0), Absences: new(Absences)}}
		g, people := fuzzedGame(t, setup, by.Now)
		for action := range slices.Chunk(actions[:len(actions)/3*3], 3) {
			by.Player = playerNamed(people[int(action[0])%len(people)])
			command := fuzzedAction(g, &by, action[1], int(action[2]))
			g = checked(t, g, by, nil, func() outcome { return outcomeOf(ApplyDeadline(&g, by.Moment), nil) })
			if command == nil {
				continue
			}
			before := g
			g = checked(t, g, by, command, func() outcome { return outcomeOf(Step(&g, by, command)) })
			if _, isMove := command.(*protocol.Move); isMove && g.Seq > before.Seq {
				if again := outcomeOf(Step(&g, by, command)); !reflect.DeepEqual(again, outcome{}) {
					t.Fatalf("sending %+v again gave %+v", command, again)
				}
			}
		}
	})
}

func fuzzedGame(t *testing.T, setup uint8, now time.Time) (g Game, people []string) {
	seats := [...][2]string{{"ann", "open"}, {"ann", "bob"}, {"ann", "ann"}, {"bot:abot", "bot:bbot"}}[setup%4]
	draft := Game{ID: "game", Creator: "ann", Seats: protocol.Sides[Seat]{X: seatNamed(seats[0]), O: seatNamed(seats[1])}}
	people = []string{"ann", "bob", "cy"}
	if draft.Seats.X.Player.Bot {
		people, draft.Policy.Pace = []string{"abot", "bbot", "ann"}, time.Second
	}
	var opening []rules.Cell
	if setup&4 != 0 {
		opening = []rules.Cell{{X: 2, Y: 2}}
	}
	if setup&8 != 0 {
		draft.Clock = protocol.Clock{InitialMs: 60_000, IncrementMs: 2000}
	}
	if setup&16 != 0 {
		draft.MoveTime = 10 * time.Second
	}
	if setup&32 != 0 && seats[1] == "bob" {
		draft.Policy = strangers
	}
	if setup&32 != 0 && draft.Policy.Pace > 0 {
		draft.Creator, draft.Policy, draft.MoveTime = "", tournament, 10*time.Second
		draft.Policy.Pace = time.Second
	}
	g, err := Start(draft, rules.Variant{Width: 3, Height: 3 + int(setup>>6&1), LineLength: 3}, opening, now)
	if err != nil {
		t.Fatal(err)
	}
	return g, people
}

// fuzzedAction returns a command, or changes the moment and returns nil.
func fuzzedAction(g Game, by *Actor, kind byte, detail int) protocol.Command {
	seq := g.Seq - [...]int{0, 0, 0, 0, 0, 1, 3, -1}[detail/32]
	what := [...]protocol.Proposal{protocol.ProposeDraw, protocol.ProposeTakeback, protocol.ProposeRematch}[detail%3]
	side := sides[detail%2]
	switch kind % 18 {
	case 5:
		return &protocol.Join{}
	case 6:
		return &protocol.Offer{Seq: seq, What: what}
	case 7:
		return &protocol.Accept{What: what}
	case 8:
		return &protocol.Decline{What: []protocol.Proposal{what, protocol.ProposeChallenge}[detail/128]}
	case 9:
		return &protocol.Resign{Seq: []*int{nil, &seq}[detail%2], Detail: []string{"", "why"}[detail/2%2]}
	case 10:
		return &protocol.Claim{}
	case 11:
		by.Now = by.Now.Add(time.Duration(detail*detail*detail) * 100 * time.Millisecond)
	case 12:
		by.Resumed = by.Now
	case 13:
		by.Note(side, true, by.Now)
	case 14:
		by.Note(side, false, by.Now)
	case 15:
		by.Lag = time.Duration(detail) * 10 * time.Millisecond
	case 16:
		by.AtGameLimit = !by.AtGameLimit
	case 17:
		return &protocol.Withdraw{What: what}
	default:
		return &protocol.Move{Seq: seq, X: detail % 4, Y: detail / 4 % 4}
	}
	return nil
}

// checked takes a step, and returns the game to go on with. A nil command is time
// passing.
func checked(t *testing.T, g Game, by Actor, command protocol.Command, take func() outcome) Game {
	moves, offers := slices.Clone(g.Moves), slices.Clone(g.Offers)
	result := take()
	require := func(promises map[string]bool) {
		for promise, kept := range promises {
			if !kept {
				t.Fatalf("%s, but %s sent %#v to\n%+v\nwith the outcome\n%+v", promise, by.Player.ID, command, g, result)
			}
		}
	}
	require(map[string]bool{
		"a step writes to nothing that it is given": slices.Equal(g.Moves, moves) && slices.Equal(g.Offers, offers),
		"what is refused or held is not saved":      result.refusal == nil && result.notBefore.IsZero() || len(result.changes) == 0,
		"a move is held only until later":           result.notBefore.IsZero() || result.notBefore.After(by.Now),
	})
	if len(result.changes) == 0 {
		return g
	}
	require(promisesOfAChange(g, by, command, result))
	for _, saved := range result.changes {
		require(promisesOfAGame(saved.Game, by.Moment))
	}
	return result.changes[len(result.changes)-1].Game
}

func promisesOfAChange(g Game, by Actor, command protocol.Command, result outcome) map[string]bool {
	next, player := result.changes[0].Game, by.Player.ID
	move, moved := command.(*protocol.Move)
	involved := command == nil || player == g.Creator || player == next.Seats.X.Player.ID || player == next.Seats.O.Player.ID
	kind := result.changes[0].Kind
	undone := len(g.Moves) - len(next.Moves)
	agreed := g.sharedDevice() || g.offered(protocol.ProposeTakeback, g.SideOf(player).Other())
	kept := func(seat, later Seat) bool {
		return seat.open() || seat.Player == later.Player && (later.Taken || !seat.Taken)
	}
	return map[string]bool{
		"seq rises by one":              next.Seq == g.Seq+1,
		"a spectator changes nothing":   involved,
		"nobody loses a seat":           kept(g.Seats.X, next.Seats.X) && kept(g.Seats.O, next.Seats.O),
		"nobody gets a second seat":     next.sharedDevice() == g.sharedDevice(),
		"a result is final":             !g.Status.Over() || next.Status == g.Status && next.Winner == g.Winner && next.Board == g.Board,
		"old moves are told from new":   (next.BoardSeq == next.Seq) == (next.Board != g.Board),
		"a plain move, only, is a turn": (kind == Moved) == (moved && next.Status == protocol.Play),
		"a turn has the game's seq":     kind != Moved || next.LastTurn(by.Moment).Seq == next.Seq,
		"a game ends once":              (kind == Ended) == (next.Status.Over() && !g.Status.Over()),
		"a takeback says so":            (kind == TookBack) == (undone > 0),
		"a game has one rematch":        (len(result.changes) == 2) == (next.Rematch != g.Rematch) && (g.Rematch == "" || len(result.changes) == 1),
		"only a move gains time":        moved || next.TimeLeft.X <= g.TimeLeft.X && next.TimeLeft.O <= g.TimeLeft.O,
		"a move is made in turn, on the latest board": !moved || g.Seats.Of(g.Turn()).TakenBy(player) && move.Seq >= g.BoardSeq &&
			slices.Equal(next.Moves, slices.Concat(g.Moves, []rules.Cell{{X: move.X, Y: move.Y}})),
		"otherwise only an agreed takeback changes the board": moved || undone >= 0 && undone <= 2 && (undone == 0 || agreed) &&
			slices.Equal(next.Moves, g.Moves[:len(next.Moves)]),
	}
}

func promisesOfAGame(g Game, m Moment) map[string]bool {
	board, err := replay(g.Board.Variant(), g.Moves)
	deadline := g.NextDeadline(m)
	seated := g.Seats.X.Taken && g.Seats.O.Taken
	misplaced := func(o protocol.OpenOffer) bool { return (o.What == protocol.ProposeRematch) != g.Status.Over() }
	return map[string]bool{
		"the moves give the board":                   err == nil && board == g.Board,
		"the opening stands":                         len(g.Moves) >= g.OpeningMoves,
		"a rated result needs a move from each side": !g.Rated() || !g.Status.Over() || g.Underway,
		"a line wins":                                (board.Status() == rules.Win) == (g.Reason == protocol.ReasonLine && g.Winner == board.Winner()),
		"a full board ties":                          (board.Status() == rules.Tie) == (g.Reason == protocol.ReasonFull),
		"only a win has a winner":                    (g.Status == protocol.Win) == (g.Winner != rules.Empty),
		"only an ending has a reason":                g.Status.Over() == (g.Reason != ""),
		"play and results need two":                  g.Status == protocol.Aborted || seated == (g.Status != protocol.Waiting),
		"no clock is below zero":                     g.TimeLeft.X >= 0 && g.TimeLeft.O >= 0,
		"no unfinished game lasts forever":           g.Status.Over() == deadline.IsZero() || g.Status.Over() && len(g.Offers) > 0,
		"each offer can be answered":                 !slices.ContainsFunc(g.Offers, misplaced) && (g.Rematch == "" || len(g.Offers) == 0),
	}
}
