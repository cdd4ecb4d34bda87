// Command go is a starter bot on the WebSocket. Fill in Move.
//
//	go run ./bots/examples/go http://localhost:8080 NAME
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

type strategy struct{}

// Move returns a legal move, by the context's deadline if it has one. This one
// wins if it can, and otherwise takes the middle one of the free cells.
func (strategy) Move(_ context.Context, position bots.Position) (rules.Cell, error) {
	free := position.Game.LegalMoves()
	for _, cell := range free {
		if after, _ := position.Game.Play(cell); after.Status() == rules.Win {
			return cell, nil
		}
	}
	return free[len(free)/2], nil
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("give a server's URL and the bot's name")
	}
	log.Fatal(play(context.Background(), os.Args[1], os.Args[2]))
}

func play(ctx context.Context, server, name string) (err error) {
	token := os.Getenv("TICTACTOE_TOKEN")
	if token == "" {
		token, err = protocol.Register(ctx, server, protocol.RegisterOptions{Name: name, Bot: true})
		if err != nil {
			return err
		}
		fmt.Printf("To be %s again, set TICTACTOE_TOKEN=%s\n", name, token)
	}
	conn, err := protocol.Dial(ctx, server, protocol.DialOptions{Token: token})
	if err != nil {
		return err
	}
	defer conn.Close()
	fmt.Println("Connected.")
	return bots.Play(ctx, conn, strategy{})
}
