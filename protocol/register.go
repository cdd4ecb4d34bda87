package protocol

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// RegisterOptions are the settings of [Register].
type RegisterOptions struct {
	Name string `json:"name,omitempty"` // a bot needs one that no other bot has
	Bot  bool   `json:"bot"`

	// HTTPClient sends the request. If nil, it is [http.DefaultClient].
	HTTPClient *http.Client `json:"-"`
}

// Register makes a player on the server at an address such as "http://localhost:8080", and
// returns its token for [Dial]. Keep the token: nothing else gives a bot its name again.
// If the server refuses, the error is an [*Error].
func Register(ctx context.Context, server string, options RegisterOptions) (token string, err error) {
	address, err := routeURL(server, "/v1/players")
	if err != nil {
		return "", err
	}
	address.Scheme = strings.Replace(address.Scheme, "ws", "http", 1) // Dial takes a socket's address too
	body, _ := json.Marshal(options)                                  // a string and a bool
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address.String(), bytes.NewReader(body))
	if err != nil {
		return "", err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := cmp.Or(options.HTTPClient, http.DefaultClient).Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()

	body, err = io.ReadAll(io.LimitReader(response.Body, maxEventBytes))
	if err != nil {
		return "", err
	}
	var made struct{ Token string }
	if err := json.Unmarshal(body, &made); err == nil && made.Token != "" {
		return made.Token, nil
	}
	var refusal Error
	if err := json.Unmarshal(body, &refusal); err == nil && refusal.Code != "" {
		return "", &refusal
	}
	return "", fmt.Errorf("%s does not answer as a tictactoe server does (%s)", server, response.Status)
}
