package terminal

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/remote"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

const (
	// pollInterval is how often an entrant without a game asks for news.
	pollInterval = time.Second

	standingsShown = 10

	entrantCommands = `You can enter "standings", "pause" or "back", in a game too.`
)

// entrant is a terminal's part in an open tournament. Each of its games is a session.
type entrant struct {
	*login
	token, me string
	report    tournament.Report
	said      string          // the last news, which is not repeated
	checked   map[string]bool // the player's games that need no second look
}

// playTournament joins a tournament, and plays its games until it is over.
func playTournament(ctx context.Context, l *login, token string) error {
	me, err := l.address.Me(ctx, token)
	if err != nil {
		return err
	}
	e := &entrant{login: l, token: token, me: me.Player.ID, checked: map[string]bool{}}
	if err := e.ask(ctx, http.MethodPost, "/join"); err != nil {
		return err
	}
	settings := e.report.Settings
	e.screen.say("%s: %s on %v, with %s.", cmp.Or(settings.Name, "A tournament"), settings.Format, settings.Variant, settings.Allowance())
	e.screen.say(entrantCommands)
	defer e.sayHowToReturn(ctx)
	for {
		game, err := e.awaitGame(ctx)
		if err != nil {
			return err
		}
		s := &session{view: view{screen: e.screen}, login: l, otherCommand: e.commandOf}
		err = s.run(ctx, token, &protocol.Watch{Game: game})
		if !errors.Is(err, errLeft) || s.state == nil || !s.state.Status.Over() {
			return err
		}
		e.said = ""
	}
}

// awaitGame returns the next game, or errLeft once the tournament or the input is over.
func (e *entrant) awaitGame(ctx context.Context) (game string, err error) {
	input, poll := &e.screen.input, time.NewTimer(0)
	defer poll.Stop()
	for idle := time.Duration(0); ; {
		e.useLines(ctx)
		if input.ended && len(input.ahead) == 0 && (e.screen.typed || idle > replyTimeout) {
			return "", errLeft
		}
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case line, ok := <-e.screen.nextLine():
			e.screen.queueLine(line, ok)
		case <-poll.C:
			game, err := e.poll(ctx)
			if game != "" || err != nil {
				return game, err
			}
			poll.Reset(pollInterval)
			idle += pollInterval
		}
	}
}

// useLines acts on the lines that are commands. A script's other lines wait for a game.
func (e *entrant) useLines(ctx context.Context) {
	for input := &e.screen.input; len(input.ahead) > 0; input.ahead = input.ahead[1:] {
		switch command := e.commandOf(input.ahead[0]); {
		case command != nil:
			command(ctx)
		case e.screen.typed:
			e.screen.say("You have no game yet. " + entrantCommands)
		default:
			return
		}
	}
}

// poll returns the player's next game if there is one, and otherwise tells the news.
func (e *entrant) poll(ctx context.Context) (game string, err error) {
	game, err = e.findGame(ctx)
	if err == nil {
		err = e.ask(ctx, http.MethodGet, "")
	}
	switch code := remote.CodeOf(err); {
	case game != "":
		return game, nil
	case code == protocol.Unauthorized || code == protocol.NotFound:
		return "", err
	case err != nil:
		e.sayOnce("The server does not answer. Trying again…")
		return "", nil
	}
	standing, entered := e.report.StandingOf(e.me)
	if !entered {
		e.screen.say("You are no longer in this tournament.")
		return "", errLeft
	}
	if e.report.Status == tournament.Finished {
		e.showStandings()
	}
	if !standing.Playing { // the report can be a moment behind the game's end
		e.sayOnce(e.report.Situation(standing, time.Now()))
	}
	if e.report.Status == tournament.Finished || standing.Removed {
		return "", errLeft
	}
	return "", nil
}

func (e *entrant) findGame(ctx context.Context) (string, error) {
	me, err := e.address.Me(ctx, e.token)
	for _, game := range me.Games {
		if e.checked[game] {
			continue
		}
		var state protocol.State
		if err := e.address.Call(ctx, http.MethodGet, "/v1/games/"+game, e.token, nil, &state); err != nil {
			return "", err
		}
		e.checked[game] = true
		if state.Tournament == e.report.ID {
			return game, nil
		}
	}
	return "", err
}

// commandOf returns what a line asks of the tournament, or nil if it is no such line.
func (e *entrant) commandOf(line string) func(context.Context) {
	request := func(method, action string, done func()) func(context.Context) {
		return func(ctx context.Context) {
			if err := e.ask(ctx, method, action); err != nil {
				e.screen.say("%v", err)
				return
			}
			done()
		}
	}
	switch strings.ToLower(line) {
	case "standings":
		return request(http.MethodGet, "", e.showStandings)
	case "pause":
		return request(http.MethodPost, "/withdraw", func() {
			if standing, entered := e.report.StandingOf(e.me); entered {
				e.sayOnce(e.report.Situation(standing, time.Now()))
			}
		})
	case "back":
		return request(http.MethodPost, "/join", func() { e.sayOnce("You are back.") })
	default:
		return nil
	}
}

// ask makes a request about the tournament, and keeps the report that it answers.
func (e *entrant) ask(ctx context.Context, method, action string) error {
	var report tournament.Report
	err := e.address.Call(ctx, method, "/v1/tournaments/"+e.address.Tournament+action, e.token, nil, &report)
	if err == nil {
		e.report = report
	}
	return err
}

func (e *entrant) sayOnce(news string) {
	if news != e.said {
		e.screen.say("%s", news)
		e.said = news
	}
}

func (e *entrant) showStandings() {
	for i, s := range e.report.Standings {
		switch {
		case s.Player == e.me:
			e.screen.say("%3d. %5g  %s (you)", s.Rank, s.Points, s.Name)
		case i < standingsShown:
			e.screen.say("%3d. %5g  %s", s.Rank, s.Points, s.Name)
		}
	}
}

// sayHowToReturn also pauses the player in an arena, which would go on pairing them.
func (e *entrant) sayHowToReturn(ctx context.Context) {
	standing, entered := e.report.StandingOf(e.me)
	if !entered || standing.Removed || e.report.Status == tournament.Finished {
		return
	}
	if e.report.Settings.Format == tournament.Arena && e.report.Status == tournament.Running {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), replyTimeout)
		defer cancel()
		_ = e.ask(ctx, http.MethodPost, "/withdraw") // otherwise a missed game pauses them
	}
	e.screen.say("To go on in the tournament: tictactoe play %s", e.address.TournamentURL(e.report.ID))
}
