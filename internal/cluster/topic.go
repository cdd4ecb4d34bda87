package cluster

import (
	"context"
	"encoding/json"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tictactoe/tictactoe/internal/ladder"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

const (
	everyone   = "all"
	fromHeader = "From"

	// One node's answer may wait for a commit. Everyone's are asked for on behalf
	// of a page or a command, which a node that has frozen must not hold up.
	askTimeout    = 3 * time.Second
	askAllTimeout = 500 * time.Millisecond

	// Past this, messages wait in the NATS client, which drops what it cannot hold.
	maxHandlers = 256
)

// none is the message or the answer of a topic that needs none.
type none struct{}

// handler acts on another node's message, and returns its answer. A failure's answer is
// empty. Several calls may run at once.
type handler func(ctx context.Context, from string, message []byte) (answer []byte)

// topics returns the handler of each kind of message, other than links and heartbeats.
func (n *Node) topics() map[string]handler {
	return map[string]handler{
		membersTopic:   noticeHandler(func(none) { n.changed.Notify() }),
		pingTopic:      noticeHandler(func(none) {}),
		recoverTopic:   noticeHandler(func(none) { n.local.Hub.Recover() }),
		challengeTopic: noticeHandler(n.local.Hub.ChallengeLocally),
		seatTopic:      noticeHandler(n.local.Hub.SeatLocally),
		renameTopic:    jsonHandler(n.handleRename),
		presenceTopic:  questionHandler(n.local.Hub.AnyPresentLocally),
		claimTopic:     questionHandler(n.local.Hub.ClaimLocally),
		botsTopic:      questionHandler(func(none) []protocol.Player { return n.local.Hub.LocalBots() }),
		attendedTopic:  questionHandler(func(none) []room.LiveGame { return n.local.Hub.LocalAttended() }),
		openSeeksTopic: jsonHandler(n.handleOpenSeeks),
		ladderTopic:    questionHandler(func(none) []ladder.Entrant { return n.local.LadderGuests() }),
		seeksTopic:     jsonHandler(n.handleSeeks),
		offerTopic:     jsonHandler(n.handleOffer),
		stopTopic:      noticeHandler(n.local.StopTournament),
	}
}

func jsonHandler[M, A any](handle func(ctx context.Context, from string, message M) (A, error)) handler {
	return func(ctx context.Context, from string, data []byte) []byte {
		var message M
		if err := json.Unmarshal(data, &message); err != nil {
			return nil
		}
		answer, err := handle(ctx, from, message)
		if err != nil {
			return nil
		}
		data, _ = json.Marshal(answer) // no answer has a type that can fail
		return data
	}
}

// questionHandler is for a message whose answer cannot fail.
func questionHandler[M, A any](answer func(M) A) handler {
	return jsonHandler(func(_ context.Context, _ string, message M) (A, error) { return answer(message), nil })
}

// noticeHandler is for a message that needs no answer.
func noticeHandler[M any](act func(M)) handler {
	return questionHandler(func(message M) none {
		act(message)
		return none{}
	})
}

// tellAll sends to the other nodes, if it can. Every sender allows for a loss.
func (n *Node) tellAll(topic string, message any) {
	_ = n.nats.PublishMsg(n.envelope(everyone, topic, message))
}

// ask returns one node's answer.
func ask[A any](ctx context.Context, n *Node, node, topic string, message any) (answer A, err error) {
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	reply, err := n.nats.RequestMsgWithContext(ctx, n.envelope(node, topic, message))
	if err == nil {
		err = json.Unmarshal(reply.Data, &answer)
	}
	return answer, err
}

// askAll returns the other nodes' answers that come in time, and whether those are all.
func askAll[A any](ctx context.Context, n *Node, topic string, message any) (answers []A, all bool) {
	ctx, cancel := context.WithTimeout(ctx, askAllTimeout)
	defer cancel()
	var mu sync.Mutex
	var asking sync.WaitGroup
	others := *n.others.Load()
	for _, node := range others {
		asking.Go(func() {
			answer, err := ask[A](ctx, n, node, topic, message)
			mu.Lock()
			defer mu.Unlock()
			if err == nil {
				answers = append(answers, answer)
			}
		})
	}
	asking.Wait()
	return answers, len(answers) == len(others)
}

func (n *Node) envelope(node, topic string, message any) *nats.Msg {
	data, _ := json.Marshal(message) // no message has a type that can fail
	return &nats.Msg{Subject: n.subject(node, "topic."+topic), Header: nats.Header{fromHeader: {n.id}}, Data: data}
}

func (n *Node) topicReceiver(ctx context.Context) nats.MsgHandler {
	topics, slots := n.topics(), make(chan struct{}, maxHandlers)
	return func(m *nats.Msg) {
		handle := topics[m.Subject[strings.LastIndexByte(m.Subject, '.')+1:]]
		if handle == nil { // a later release's
			return
		}
		slots <- struct{}{}
		started := n.spawn(func() {
			defer func() { <-slots }()
			answer := handle(ctx, m.Header.Get(fromHeader), m.Data)
			if m.Reply != "" {
				_ = m.Respond(answer) // the asker gives up by itself
			}
		})
		if !started {
			<-slots
		}
	}
}
