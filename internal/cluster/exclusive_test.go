package cluster_test

import (
	"context"
	"errors"
	"net/http"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/clustertest"
	"github.com/tictactoe/tictactoe/protocol"
)

// reconnecting makes a handshake look like that of a program which first connected long ago.
type reconnecting struct{}

func (reconnecting) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set(protocol.ExclusiveHeader, "1")
	return http.DefaultTransport.RoundTrip(r)
}

func TestTheNewestExclusiveConnectionHoldsOnEveryNode(t *testing.T) {
	t.Parallel()
	nodes := clustertest.Start(t, 2).Nodes
	token := nodes[0].Site.Bot("mine").Token
	ctx, cancel := context.WithTimeout(t.Context(), testbed.Timeout)
	defer cancel()
	dial := func(node int, exclusive bool) protocol.Conn {
		conn, err := protocol.Dial(ctx, nodes[node].Site.URL, protocol.DialOptions{Token: token, Exclusive: exclusive, OnDisconnect: func(cause error) {
			t.Errorf("a connection was lost: %v", cause)
		}})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = conn.Close() })
		return conn
	}
	// answers returns nil if the connection still gets answers.
	answers := func(conn protocol.Conn) error {
		err := conn.Send(ctx, &protocol.Watch{Ref: "r", Game: "none"})
		for event := protocol.Event(nil); err == nil; event, err = conn.Receive(ctx) {
			if _, answered := event.(*protocol.Error); answered {
				break
			}
		}
		return err
	}

	shared, oldest, older, newest := dial(0, false), dial(0, true), dial(0, true), dial(1, true)
	for _, conn := range []protocol.Conn{oldest, older} {
		if err := answers(conn); !errors.Is(err, protocol.ErrReplaced) {
			t.Errorf("an older connection gave %v", err)
		}
	}
	for _, node := range nodes {
		_, err := protocol.Dial(ctx, node.Site.URL, protocol.DialOptions{Token: token, Exclusive: true, HTTPClient: &http.Client{Transport: reconnecting{}}})
		if !errors.Is(err, protocol.ErrReplaced) {
			t.Errorf("an older program's reconnection gave %v", err)
		}
	}
	if err := errors.Join(answers(shared), answers(newest)); err != nil {
		t.Error(err)
	}
}
