package bots_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// firstFree plays the first free cell.
type firstFree struct{}

func (firstFree) Move(_ context.Context, position bots.Position) (rules.Cell, error) {
	return position.Game.LegalMoves()[0], nil
}

// Keep a bot of one's own connected to a server, where people can challenge it.
func ExamplePlay() {
	ctx := context.Background()
	conn, err := protocol.Dial(ctx, "http://localhost:8080", protocol.DialOptions{Token: os.Getenv("TICTACTOE_TOKEN")})
	if err != nil {
		log.Fatal(err)
	}
	defer conn.Close()
	log.Print(bots.Play(ctx, conn, firstFree{}))
}

func ExampleHouse() {
	game, _ := rules.FromRows([][]string{
		{"X", "O", "X"},
		{"O", "", "O"},
		{"X", "O", "X"},
	}, 3)
	bot, _ := bots.House("random", bots.Options{Seed: 1})
	fmt.Println(bot.Move(context.Background(), bots.Position{Game: game}))
	// Output: {1 1} <nil>
}
