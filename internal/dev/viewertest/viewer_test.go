package viewertest

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/wait"
)

// The values that the page of a tournament of thirty uses.
const (
	pollEvery   = 2 * time.Second
	resultShown = 1500 * time.Millisecond
	wallSize    = 15
)

// audience is what viewers have in common. They read as little of each answer as
// they can, since they share the server's cores.
type audience struct {
	url, tournament string
	http            *http.Client
	answers, faults atomic.Int64
	hasSocket       sync.Map // by the ETag of a live part
}

// gather starts the viewers, spread over the time between two polls.
func (a *audience) gather(ctx context.Context, running *sync.WaitGroup, view func(context.Context)) {
	for i := range *viewers {
		running.Go(func() {
			wait.Sleep(ctx, pollEvery*time.Duration(i)/time.Duration(*viewers))
			view(ctx)
		})
	}
}

// join enters a person in the tournament, and does not decode the report.
func (a *audience) join(ctx context.Context, id testbed.Identity) {
	a.request(ctx, http.MethodPost, "/v1/tournaments/"+a.tournament+"/join", http.Header{"Authorization": {"Bearer " + id.Token}}, io.Discard)
}

// get returns the answer's ETag, and copies its body, still compressed, to body.
func (a *audience) get(ctx context.Context, path string, header http.Header, body io.Writer) (etag string) {
	return a.request(ctx, http.MethodGet, path, header, body)
}

func (a *audience) request(ctx context.Context, method, path string, header http.Header, body io.Writer) (etag string) {
	request, _ := http.NewRequestWithContext(ctx, method, a.url+path, nil)
	request.Header = header
	response, err := a.http.Do(request)
	if err == nil {
		defer response.Body.Close()
		_, err = io.Copy(body, response.Body)
		etag = response.Header.Get("ETag")
	}
	a.answers.Add(1)
	if ctx.Err() == nil && (err != nil || response.StatusCode >= http.StatusBadRequest) {
		a.faults.Add(1)
	}
	return etag
}

// view does what the page does. It polls, and follows the boards on a socket for as
// long as the page has the element that does.
func (a *audience) view(ctx context.Context) {
	var body bytes.Buffer
	var watcher sync.WaitGroup
	defer watcher.Wait()
	watching, stopWatching := context.WithCancel(ctx)
	defer stopWatching()

	etag := a.get(ctx, "/t/"+a.tournament, http.Header{}, &body)
	if bytes.Contains(body.Bytes(), []byte("<ttt-tv")) {
		watcher.Go(func() { a.watch(watching) })
	}
	body = bytes.Buffer{} // frees the whole page
	for {
		slept := wait.Sleep(ctx, pollEvery)
		if !slept {
			return
		}
		body.Reset()
		etag = a.get(ctx, "/t/"+a.tournament, http.Header{"X-Live-Part": {"1"}, "If-None-Match": {etag}, "Accept-Encoding": {"gzip"}}, &body)
		if !a.followsSocket(etag, &body) {
			stopWatching()
		}
	}
}

// followsSocket unpacks each version of the live part once.
func (a *audience) followsSocket(etag string, packed io.Reader) bool {
	if has, known := a.hasSocket.Load(etag); known {
		return has.(bool)
	}
	unpacked, err := gzip.NewReader(packed)
	if err != nil {
		return true
	}
	html, _ := io.ReadAll(unpacked)
	has := bytes.Contains(html, []byte("<ttt-tv"))
	a.hasSocket.Store(etag, has)
	return has
}

// watch does what tv/wall.js does: it follows the games in play, and replaces each
// a while after its end.
func (a *audience) watch(ctx context.Context) {
	ws, _, err := websocket.Dial(ctx, a.url+"/v1/ws", nil)
	if err != nil {
		if ctx.Err() == nil {
			a.faults.Add(1)
		}
		return
	}
	ws.SetReadLimit(1 << 20)
	ended := make(chan string, 4*wallSize)
	var reader sync.WaitGroup
	defer reader.Wait()
	defer ws.CloseNow()
	reader.Go(func() { readEndings(ws, ended) })

	send := func(command, game string) {
		_ = ws.Write(context.Background(), websocket.MessageText, fmt.Appendf(nil, `{"type":%q,"ref":"r","game":%q}`, command, game))
	}
	wall, look := map[string]bool{}, time.NewTicker(pollEvery)
	defer look.Stop()
	var list bytes.Buffer
	for {
		list.Reset()
		if len(wall) < wallSize {
			a.get(ctx, "/v1/featured?tournament="+a.tournament, http.Header{}, &list)
		}
		for game, rest := nextGame(list.Bytes()); game != "" && len(wall) < wallSize; game, rest = nextGame(rest) {
			if !wall[game] {
				wall[game] = true
				send("watch", game)
			}
		}
		select {
		case game := <-ended:
			delete(wall, game)
			send("leave", game)
		case <-look.C:
		case <-ctx.Done():
			return
		}
	}
}

func readEndings(ws *websocket.Conn, ended chan<- string) {
	var event bytes.Buffer
	for {
		_, message, err := ws.Reader(context.Background())
		if err != nil {
			return
		}
		event.Reset()
		_, _ = event.ReadFrom(message) // the next Reader fails too
		if bytes.HasPrefix(event.Bytes(), []byte(`{"type":"state"`)) && !bytes.Contains(event.Bytes(), []byte(`"status":"PLAY"`)) {
			game, _ := nextGame(event.Bytes())
			time.AfterFunc(resultShown, func() { ended <- game })
		}
	}
}

// nextGame finds the first game's id in some JSON.
func nextGame(text []byte) (game string, rest []byte) {
	_, rest, _ = bytes.Cut(text, []byte(`"game":"`))
	id, rest, _ := bytes.Cut(rest, []byte(`"`))
	return string(id), rest
}
