package respond

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"
)

func TestPastTheirBoundTheOldestSlowReadersAreCutOff(t *testing.T) {
	t.Parallel()
	var s Senders
	var ended atomic.Int64
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		s.Send(w, http.StatusOK, make([]byte, maxSendingBytes/2)) // more than a socket buffers
		ended.Add(1)
	}))
	defer web.Close()
	var bodies []io.Reader
	for range 4 {
		response, err := web.Client().Get(web.URL)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		bodies = append(bodies, response.Body)
	}
	// A write meets its deadline only when it waits, which it need not once its reader reads.
	for deadline := time.Now().Add(30 * time.Second); ended.Load() < 2 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	for i, body := range bodies {
		_, err := io.Copy(io.Discard, body)
		if cutOff := err != nil; cutOff != (i < 2) {
			t.Errorf("reader %d ended with %v", i, err)
		}
	}
	web.Close()
	if s.bytes != 0 || len(s.users) != 0 {
		t.Errorf("%d bytes are still counted", s.bytes)
	}
}
