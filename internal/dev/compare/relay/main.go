// Command relay is the baseline of the comparison. It passes each message to all in
// its room, and neither reads nor saves it.
package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"net"
	"net/http"
	"sync"

	"github.com/coder/websocket"
)

// room only grows, since a relay lasts for one run.
type room struct {
	mu      sync.Mutex
	members []*websocket.Conn
}

func main() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("listening on http://%s\n", listener.Addr())
	var rooms sync.Map
	log.Fatal(http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r, _ := rooms.LoadOrStore(request.URL.Path, new(room))
		r.(*room).admit(w, request)
	})))
}

func (r *room) admit(w http.ResponseWriter, request *http.Request) {
	r.mu.Lock() // before the client learns that it is in
	defer r.mu.Unlock()
	if conn, err := websocket.Accept(w, request, nil); err == nil {
		r.members = append(r.members, conn)
		go r.relay(conn)
	}
}

func (r *room) relay(from *websocket.Conn) {
	defer from.CloseNow()
	var message bytes.Buffer
	for {
		kind, reader, err := from.Reader(context.Background())
		if err != nil {
			return
		}
		message.Reset()
		if _, err := message.ReadFrom(reader); err != nil {
			return
		}
		r.mu.Lock()
		for _, member := range r.members {
			_ = member.Write(context.Background(), kind, message.Bytes()) // its own reader sees any failure
		}
		r.mu.Unlock()
	}
}
