package load

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/protocol"
)

const maxMessageBytes = 1 << 20

var httpClient = &http.Client{Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: maxConnecting}}

// Socket is a WebSocket that costs little for each message. Its reads and writes
// have no deadline: closing it is what ends them.
type Socket struct {
	conn    *websocket.Conn
	message bytes.Buffer
}

// Dial opens a socket, with a bearer token unless that is empty.
func Dial(ctx context.Context, url, token string) (*Socket, error) {
	options := &websocket.DialOptions{HTTPClient: httpClient}
	if token != "" {
		options.HTTPHeader = http.Header{"Authorization": {"Bearer " + token}}
	}
	conn, response, err := websocket.Dial(ctx, url, options)
	if err != nil && response != nil && response.Body != nil {
		return nil, refusalIn(response, url)
	}
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(maxMessageBytes)
	return &Socket{conn: conn}, nil
}

// Read waits for a message, which is good until the next call.
func (s *Socket) Read() ([]byte, error) {
	_, reader, err := s.conn.Reader(context.Background())
	if err == nil {
		s.message.Reset()
		_, err = s.message.ReadFrom(reader)
	}
	if err != nil {
		return nil, fmt.Errorf("the connection was lost: %w", err)
	}
	return s.message.Bytes(), nil
}

// Write sends a message.
func (s *Socket) Write(kind websocket.MessageType, message []byte) error {
	return s.conn.Write(context.Background(), kind, message)
}

// Close drops the connection at once.
func (s *Socket) Close() {
	s.conn.CloseNow()
}

// Post sends JSON, and reads the JSON that answers it into result.
func Post(ctx context.Context, url, body string, result any) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewBufferString(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := httpClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return refusalIn(response, url)
	}
	if err := decodeBody(response, result); err != nil {
		return fmt.Errorf("%s does not answer as a game server does: %w", url, err)
	}
	return nil
}

func refusalIn(response *http.Response, url string) error {
	var refusal protocol.Error
	if err := decodeBody(response, &refusal); err != nil || refusal.Message == "" {
		return fmt.Errorf("%s answers %s", url, response.Status)
	}
	return refusalError(&refusal)
}

func decodeBody(response *http.Response, into any) error {
	body, err := io.ReadAll(io.LimitReader(response.Body, maxMessageBytes))
	if err != nil {
		return err
	}
	return json.Unmarshal(body, into)
}
