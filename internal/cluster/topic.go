package cluster

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
)

const (
	everyone   = "all"
	fromHeader = "From"

	// One node's answer may wait for a commit. Everyone's are asked for on behalf
	// of a page or a command, which a node that has frozen must not hold up.
	askPatience    = 3 * time.Second
	askAllPatience = 500 * time.Millisecond

	// Past this, messages wait in the NATS client, which drops what it cannot hold.
	maxHandlers = 256
)

// Handler acts on another node's message, and returns any answer. Several calls
// may run at once.
type Handler func(ctx context.Context, from string, message []byte) (answer []byte)

// Topic carries messages to one handler on each of the other nodes. It
// implements the hub's Peers.
type Topic struct {
	node *Node
	name string
}

// Topic names a handler. It must be called before Run.
func (n *Node) Topic(name string, handler Handler) Topic {
	n.topics[name] = handler
	return Topic{n, name}
}

// Tell sends to all, if it can, and does not wait.
func (t Topic) Tell(message []byte) {
	t.node.tellAll(t.name, message)
}

// Ask returns one node's answer.
func (t Topic) Ask(ctx context.Context, node string, message []byte) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, askPatience)
	defer cancel()
	answer, err := t.node.nats.RequestMsgWithContext(ctx, t.node.envelope(node, t.name, message))
	if err != nil {
		return nil, err
	}
	return answer.Data, nil
}

// AskAll returns the answers that come in time, and whether those are all.
func (t Topic) AskAll(ctx context.Context, message []byte) (answers [][]byte, all bool) {
	ctx, cancel := context.WithTimeout(ctx, askAllPatience)
	defer cancel()
	var mu sync.Mutex
	var asking sync.WaitGroup
	others := *t.node.others.Load()
	for _, node := range others {
		asking.Go(func() {
			if answer, err := t.Ask(ctx, node, message); err == nil && len(answer) > 0 {
				mu.Lock()
				defer mu.Unlock()
				answers = append(answers, answer)
			}
		})
	}
	asking.Wait()
	return answers, len(answers) == len(others)
}

func (n *Node) envelope(node, topic string, message []byte) *nats.Msg {
	return &nats.Msg{Subject: n.subject(node, "topic."+topic), Header: nats.Header{fromHeader: {n.id}}, Data: message}
}

func (n *Node) tellAll(topic string, message []byte) {
	_ = n.nats.PublishMsg(n.envelope(everyone, topic, message)) // every sender allows for a loss
}

func (n *Node) topicReceiver(ctx context.Context) nats.MsgHandler {
	slots := make(chan struct{}, maxHandlers)
	return func(m *nats.Msg) {
		handler := n.topics[m.Subject[strings.LastIndexByte(m.Subject, '.')+1:]]
		if handler == nil { // a later release's
			return
		}
		slots <- struct{}{}
		started := n.spawn(func() {
			defer func() { <-slots }()
			if answer := handler(ctx, m.Header.Get(fromHeader), m.Data); m.Reply != "" {
				_ = m.Respond(answer) // the asker gives up by itself
			}
		})
		if !started {
			<-slots
		}
	}
}
