package socket

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/coder/websocket"
)

func TestEventsArriveWholeAndInOrderThroughASocketThatFillsUp(t *testing.T) {
	message := func(i int) []byte { // of each size at which a frame's header changes
		return bytes.Repeat([]byte{'a' + byte(i%26)}, []int{0, 125, 126, 65_535, 65_536}[i%5])
	}
	full, ended := make(chan int), make(chan error, 1)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var frames frameConn
		ws, err := websocket.Accept(frameHijacker{w, &frames}, r, nil)
		if err != nil {
			ended <- err
			return
		}
		sent := 1
		for !frames.sendText([][]byte{message(sent - 1)}) {
			sent++
		}
		if frames.sendText([][]byte{message(sent), message(sent + 1)}) {
			err = fmt.Errorf("two senders after %d messages", sent)
		}
		full <- sent + 2
		if err == nil {
			err = frames.flush()
		}
		_ = ws.Close(websocket.StatusServiceRestart, "")
		ended <- err
	}))
	defer site.Close()

	ws, _, err := websocket.Dial(t.Context(), site.URL, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer ws.CloseNow()
	ws.SetReadLimit(-1)
	for i := range <-full {
		if kind, data, err := ws.Read(t.Context()); kind != websocket.MessageText || !bytes.Equal(data, message(i)) {
			t.Fatalf("message %d has %d bytes, %v", i, len(data), err)
		}
	}
	if _, _, err := ws.Read(t.Context()); websocket.CloseStatus(err) != websocket.StatusServiceRestart {
		t.Errorf("it ended with %v", err)
	}
	if err := <-ended; err != nil {
		t.Error(err)
	}
}
