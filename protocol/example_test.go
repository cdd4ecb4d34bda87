package protocol_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/tictactoe/tictactoe/protocol"
)

// Start a game between two house bots, and print its moves.
func ExampleDial() {
	ctx := context.Background()
	conn, err := protocol.Dial(ctx, "http://localhost:8080", protocol.DialOptions{Token: os.Getenv("TICTACTOE_TOKEN")})
	if err != nil {
		log.Fatal(err)
	}
	defer conn.Close()

	err = conn.Send(ctx, &protocol.Create{X: protocol.BotSeat("random"), O: protocol.BotSeat("random")})
	for err == nil {
		var event protocol.Event
		switch event, err = conn.Receive(ctx); e := event.(type) {
		case *protocol.Turn:
			fmt.Println(e.Mark, "plays", e.X, e.Y)
		case *protocol.State:
			if e.Status.Over() {
				fmt.Println(e.Status, e.Winner)
				return
			}
		case *protocol.Error:
			err = e
		}
	}
	log.Print(err)
}

func ExampleEncodeCommand() {
	data, _ := protocol.EncodeCommand(&protocol.Move{Game: "4f0c…", Seq: 2, X: 1, Y: 0})
	fmt.Println(string(data))
	// Output: {"type":"move","game":"4f0c…","seq":2,"x":1,"y":0}
}
