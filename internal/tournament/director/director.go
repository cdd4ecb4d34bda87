// Package director plays tournaments in real rooms.
package director

import "github.com/tictactoe/tictactoe/internal/tournament"

// Director runs a server's tournaments.
type Director = tournament.Director

// Config is what a director is built from.
type Config = tournament.Config

// New returns a director, which serves while Run is running.
func New(config Config) *Director {
	return tournament.NewDirector(config)
}
