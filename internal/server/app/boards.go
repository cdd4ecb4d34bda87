package app

import (
	"bytes"
	"net/http"

	"github.com/tictactoe/tictactoe/internal/cli/boardfile"
	"github.com/tictactoe/tictactoe/protocol"
)

func checkBoard(w http.ResponseWriter, r *http.Request) error {
	document, err := readBoard(w, r)
	if err == nil {
		writeJSON(w, http.StatusOK, document.Check())
	}
	return err
}

// readBoard returns a body's one document, or the first that cannot be read.
func readBoard(w http.ResponseWriter, r *http.Request) (only boardfile.Document, err error) {
	body, err := readBody(w, r)
	if err != nil {
		return only, err
	}
	count := 0
	for only = range boardfile.Read("", bytes.NewReader(body)) {
		if only.Err != nil {
			break
		}
		if count++; count > 1 {
			return only, protocol.BadRequest.Errorf("Send one board in each request.")
		}
	}
	return only, nil
}
