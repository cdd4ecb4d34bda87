package browsertest

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

// lanHost leads to loopback, but browsers treat it as they do any machine on a LAN.
const lanHost = "games.test"

// A browser is one profile, with its own cookies, in a Chromium process.
type browser struct {
	t   *testing.T
	ctx context.Context
	// quit closes a browser that has a process of its own as its user would, so that the profile is saved.
	quit func()
}

// shared is the process of every person who needs none of their own, since starting one takes seconds.
var shared struct {
	sync.Mutex
	ctx  context.Context
	quit func() error
}

func TestMain(m *testing.M) {
	testbed.Main(m)
	if shared.quit != nil {
		_ = shared.quit() // It is killed if it does not go.
	}
}

// newPerson returns a tab in a new profile that is kept in memory.
func newPerson(t *testing.T, name string) *tab {
	t.Helper()
	shared.Lock()
	defer shared.Unlock()
	if shared.ctx == nil {
		shared.ctx, shared.quit = startChromium(t)
	}
	ctx, cancel := chromedp.NewContext(shared.ctx, chromedp.WithNewBrowserContext())
	return (&browser{t: t, ctx: ctx}).adopt(ctx, cancel, name)
}

// launch starts a browser with a process, and so a clipboard, of its own.
func launch(t *testing.T, profileFolder string) *browser {
	t.Helper()
	ctx, quit := startChromium(t, chromedp.UserDataDir(profileFolder))
	b := &browser{t: t, ctx: ctx, quit: sync.OnceFunc(func() {
		if err := quit(); err != nil {
			t.Errorf("quit Chromium: %v", err)
		}
	})}
	t.Cleanup(b.quit)
	return b
}

// findChromium prefers the build without a window system, which runs these tests in half the time.
func findChromium(t *testing.T) string {
	t.Helper()
	const headless = "chromium-headless-shell"
	if _, err := exec.LookPath(headless); err == nil {
		return testbed.Need(t, headless)
	}
	return testbed.Need(t, "chromium")
}

func startChromium(t *testing.T, extra ...chromedp.ExecAllocatorOption) (ctx context.Context, quit func() error) {
	t.Helper()
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], extra, []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(findChromium(t)),
		chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		// Each window would otherwise load pages for an address bar that nobody sees.
		chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI"),
		chromedp.Flag("host-resolver-rules", "MAP "+lanHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	})
	// Not t.Context, which would kill the browser before it could quit.
	allocator, kill := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ = chromedp.NewContext(allocator)
	if err := chromedp.Do(ctx); err != nil {
		kill()
		t.Fatalf("start Chromium: %v", err)
	}
	return ctx, func() error {
		defer kill()
		ctx, cancel := context.WithTimeout(ctx, testbed.Timeout)
		defer cancel()
		return chromedp.Cancel(ctx)
	}
}

// newTab opens an empty tab. Failures call it by name.
func (b *browser) newTab(name string) *tab {
	b.t.Helper()
	ctx, cancel := chromedp.NewContext(b.ctx)
	return b.adopt(ctx, cancel, name)
}

// adopt opens the tab of a context, and fails the test if it logs an error before it is closed.
func (b *browser) adopt(ctx context.Context, cancel func(), name string) *tab {
	b.t.Helper()
	if err := chromedp.Do(ctx); err != nil {
		b.t.Fatalf("open a tab: %v", err)
	}
	tab := &tab{t: b.t, name: name, browser: b, ctx: ctx}

	var problems []string
	var reader sync.WaitGroup
	console := chromedp.Console(ctx)
	reader.Go(func() {
		for message, err := range console {
			if err != nil {
				return
			}
			if message.IsException() || message.Type == "error" {
				problems = append(problems, message.Text)
			}
		}
	})
	tab.close = sync.OnceFunc(func() {
		cancel()
		reader.Wait()
		for _, problem := range problems {
			if !tab.tolerates(problem) {
				b.t.Errorf("%s logged: %s", name, problem)
			}
		}
	})
	b.t.Cleanup(tab.close)
	tab.useDesktop()
	return tab
}

// expectOutage excuses what Chromium itself logs when it cannot reach the server:
// for a socket, a list's refresh, or the icon, which it fetches when it likes.
func (tab *tab) expectOutage() {
	tab.tolerate("WebSocket connection to")
	tab.tolerate("Failed to load resource: net::ERR_")
}

// tolerate excuses logged errors that contain text.
func (tab *tab) tolerate(text string) {
	tab.tolerated = append(tab.tolerated, text)
}

func (tab *tab) tolerates(problem string) bool {
	for _, text := range tab.tolerated {
		if strings.Contains(problem, text) {
			return true
		}
	}
	return false
}
