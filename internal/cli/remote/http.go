package remote

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
)

const maxResponseBytes = 16 << 20

var client = &http.Client{Timeout: 15 * time.Second}

// Call sends body, if there is one, and reads the answer into result, which is
// nil for a route that answers 204. A refusal is a [*protocol.Error].
func (a Address) Call(ctx context.Context, method, route, token string, body, result any) error {
	var content bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&content).Encode(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, a.Server+route, &content)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := client.Do(request)
	if cause, ok := errors.AsType[*url.Error](err); ok {
		err = cause.Err
	}
	if err != nil {
		return fmt.Errorf("cannot reach %s: %w", a.Server, err)
	}
	defer response.Body.Close()

	decoder := json.NewDecoder(io.LimitReader(response.Body, maxResponseBytes))
	switch {
	case response.StatusCode >= http.StatusMultipleChoices:
		var refusal protocol.Error
		if err := decoder.Decode(&refusal); err == nil && refusal.Code != "" {
			return &refusal
		}
	case result == nil && response.StatusCode == http.StatusNoContent:
		return nil
	default:
		if err := decoder.Decode(result); err == nil {
			return nil
		}
	}
	return fmt.Errorf("%s does not answer as a tictactoe server does (%s)", a.Server, response.Status)
}

// CodeOf returns the code of a server's refusal, or "" for any other error.
func CodeOf(err error) protocol.Code {
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return refusal.Code
	}
	return ""
}

// Me returns a token's player and their unfinished games.
func (a Address) Me(ctx context.Context, token string) (me protocol.Welcome, err error) {
	err = a.Call(ctx, http.MethodGet, "/v1/me", token, nil, &me)
	return me, err
}

// Download copies what a route answers, however long that takes.
func (a Address) Download(ctx context.Context, route string, to io.Writer) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.Server+route, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answers %s", a.Server, response.Status)
	}
	_, err = io.Copy(to, response.Body)
	return err
}

var canonicalLink = regexp.MustCompile(`^<(http[^>]+)>; rel="canonical"$`)

// Invitation returns the link to a game that another device should open, which
// the server knows better than someone who reaches it as localhost.
func (a Address) Invitation(ctx context.Context, game string) string {
	own := a.GameURL(game)
	request, err := http.NewRequestWithContext(ctx, http.MethodHead, own, nil)
	if err != nil {
		return own
	}
	response, err := client.Do(request)
	if err != nil {
		return own
	}
	defer response.Body.Close()
	if link := canonicalLink.FindStringSubmatch(response.Header.Get("Link")); link != nil {
		return link[1]
	}
	return own
}
