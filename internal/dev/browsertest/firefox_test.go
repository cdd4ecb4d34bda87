package browsertest

import (
	"context"
	"encoding/json"
	"net"
	"os"
	"path/filepath"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

// firefox is one tab, driven by WebDriver BiDi.
type firefox struct {
	t      *testing.T
	socket *websocket.Conn
	tab    string
	lastID int
	errors []string // that pages have logged
}

type object = map[string]any

func startFirefox(t *testing.T) *firefox {
	address, profile := freeAddress(t), t.TempDir()
	_, port, _ := net.SplitHostPort(address)
	// Firefox's own requests go to a proxy that is not there. Loopback bypasses it.
	const offline = `user_pref("network.proxy.type", 1); user_pref("network.proxy.socks", "127.0.0.1");
		user_pref("network.proxy.socks_port", 1); user_pref("network.proxy.failover_direct", false);
		user_pref("network.proxy.socks5_remote_dns", true); user_pref("network.proxy.allow_bypass", false);`
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(offline), 0o600); err != nil {
		t.Fatal(err)
	}
	startProgram(t, address, "firefox-esr", "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", port)

	f := &firefox{t: t}
	testbed.Eventually(t, "Firefox takes commands", func() bool {
		f.socket, _, _ = websocket.Dial(t.Context(), "ws://"+address+"/session", nil)
		return f.socket != nil
	})
	t.Cleanup(func() { _ = f.socket.CloseNow() })
	f.socket.SetReadLimit(1 << 20)
	f.send("session.new", object{"capabilities": object{}}, nil)
	f.send("session.subscribe", object{"events": []string{"log.entryAdded"}}, nil)
	var created struct{ Context string }
	f.send("browsingContext.create", object{"type": "tab"}, &created)
	f.tab = created.Context
	return f
}

func (f *firefox) send(method string, params object, result any) {
	f.t.Helper()
	ctx, cancel := context.WithTimeout(f.t.Context(), 2*testbed.Timeout)
	defer cancel()
	f.lastID++
	err := wsjson.Write(ctx, f.socket, object{"id": f.lastID, "method": method, "params": params})
	var answer struct {
		ID      int
		Message string
		Result  json.RawMessage
		Params  struct{ Level, Text string }
	}
	for err == nil && answer.ID != f.lastID {
		answer.Params.Level = ""
		if err = wsjson.Read(ctx, f.socket, &answer); answer.Params.Level == "error" {
			f.errors = append(f.errors, answer.Params.Text)
		}
	}
	if err == nil && result != nil {
		err = json.Unmarshal(answer.Result, result)
	}
	if err != nil || answer.Message != "" {
		f.t.Fatalf("%s: %v %s", method, err, answer.Message)
	}
}

// click waits until an element takes a click, and clicks it with the mouse.
func (f *firefox) click(element string) {
	f.t.Helper()
	f.find(pressable(element))
	f.send("input.performActions", object{"context": f.tab, "actions": []object{{"type": "pointer", "id": "mouse", "actions": []object{
		{"type": "pointerMove", "x": 0, "y": 0, "origin": object{"type": "element", "element": object{"sharedId": f.find(element)}}},
		{"type": "pointerDown", "button": 0},
		{"type": "pointerUp", "button": 0},
	}}}}, nil)
}

// find waits until an expression gives an element.
func (f *firefox) find(element string) (id string) {
	f.t.Helper()
	testbed.Eventually(f.t, "Firefox shows "+element, func() bool {
		var evaluated struct{ Result struct{ SharedID string } }
		f.send("script.evaluate", object{"expression": element, "target": object{"context": f.tab}, "awaitPromise": false}, &evaluated)
		id = evaluated.Result.SharedID
		return id != ""
	})
	return id
}

func TestAGameInFirefox(t *testing.T) {
	f := startFirefox(t) // Not parallel: it is slow to start on a busy machine.
	server := testbed.Start(t)
	site := testbed.Visit(t, server.URL)
	o := site.Connect(site.Person("South"))
	game := o.Create(`"X":"open","O":"me","clock":{"initialMs":600000}`)

	f.send("browsingContext.navigate", object{"context": f.tab, "url": server.URL + "/g/" + game, "wait": "complete"}, nil)
	f.click(`document.querySelector("[data-link=live] [data-action=join]")`)
	for column := range 3 {
		f.click(js(`document.querySelector(%s)`, `.cells [aria-disabled=false]`))
		if column < 2 {
			o.Move(game, column, 1)
			o.Await(game, 4+2*column)
		}
	}
	f.find(`headline.textContent === "You win!" && document.querySelector(".winning-line[d^=M]")`)
	if f.errors != nil {
		t.Errorf("Firefox logged %q", f.errors)
	}
}
