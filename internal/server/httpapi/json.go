package httpapi

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/tictactoe/tictactoe/internal/server/respond"
	"github.com/tictactoe/tictactoe/protocol"
)

const maxBodyBytes = 64 << 10

// writeJSON returns nil, since it fails only if the client has gone.
func writeJSON(w http.ResponseWriter, status int, body any) error {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
	return nil
}

func readBody(maxBytes int64, w http.ResponseWriter, r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, respond.WithStatus(http.StatusRequestEntityTooLarge,
			protocol.BadRequest.Errorf("That is too much to send. The most is %d KiB.", maxBytes>>10))
	}
	if err != nil {
		return nil, protocol.BadRequest.Errorf("That did not arrive whole. Send it again.")
	}
	return body, nil
}

// readJSON decodes the body. If it cannot, its refusal shows the example.
func readJSON(w http.ResponseWriter, r *http.Request, into any, example string) error {
	return readJSONUpTo(maxBodyBytes, w, r, into, example)
}

func readJSONUpTo(maxBytes int64, w http.ResponseWriter, r *http.Request, into any, example string) error {
	body, err := readBody(maxBytes, w, r)
	if err != nil {
		return err
	}
	err = json.Unmarshal(body, into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && strings.HasPrefix(mismatch.Value, "number ") {
		return protocol.BadRequest.Errorf("The %.40s is too large, or not whole.", mismatch.Value).WithHint("It is the value of %q.", mismatch.Field)
	}
	if err != nil || !utf8.Valid(body) {
		return protocol.BadRequest.Errorf("The body must be a JSON object in UTF-8, such as %s.", example)
	}
	return nil
}
