package app_test

import (
	"fmt"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

const (
	cornerOpening = `{"lineLength":3,"board":[["X","",""],["","",""],["","",""]]}`
	wonBoard      = `{"lineLength":3,"board":[["X","X","X"],["O","O",""],["","",""]]}`
)

func TestSolvingABoard(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	for body, answer := range map[string]string{
		cornerOpening:       `200 {"status":"PLAY","turn":"O","value":"TIE","move":{"x":1,"y":1}}`,
		wonBoard:            `200 {"status":"WIN"}`,
		wonBoard + wonBoard: `400 {"code":"bad_request","message":"Send one board in each request."}`,

		`{"lineLength":3,"board":[["","X","X"],["","O","O"],["","",""]]}`: `200 {"status":"PLAY","turn":"X","value":"WIN","move":{"x":0,"y":0}}`,
		`{"lineLength":3,"board":[["O","",""],["","",""],["","",""]]}`:    `200 {"status":"ERROR","error":"Player one must start the game"}`,
	} {
		response := site.Request("POST", "/v1/solve", body)
		want(t, "the answer", fmt.Sprint(response.Status, " ", response.Body), answer+"\n")
	}
}
