package browsertest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

const invitationLink = `document.querySelector("#invitation input").value`

func TestEverythingWorksOverPlainHTTP(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site := strings.Replace(server.URL, "127.0.0.1", lanHost, 1)
	north, south := launch(t, t.TempDir()).newTab("North"), newPerson(t, "South")

	game := north.invite(site)
	if eval[bool](north, `isSecureContext || "clipboard" in navigator || "randomUUID" in crypto`) {
		t.Fatal("the browser trusts the page, so this test would show nothing")
	}
	link := north.copyInvitation()
	if link != game {
		t.Fatalf("copied %q, want %q", link, game)
	}
	south.join(link)
	winTopRow(north, south)
	south.seesHeadline("North wins")
}

func TestTheInvitationCarriesAnAddressForOtherDevices(t *testing.T) {
	t.Parallel()
	testbed.Need(t, "zbarimg")
	const private = "http://192.168.1.20:8080" // Only displayed.
	server := testbed.Start(t, "--public-url", private)
	north := newPerson(t, "North")
	north.usePhone()

	want := private + strings.TrimPrefix(north.invite(server.URL), server.URL)
	await(north, invitationLink, want)
	north.sees("#invitation", "Same network only")
	north.sees(`#invitation a[href$="docs/internet.md"]`, "playing over the internet")

	for _, scheme := range []string{"light", "dark"} {
		north.useScheme(scheme)
		if got := north.scan(); got != want {
			t.Errorf("the %s page's QR code reads %q, want %q", scheme, got, want)
		}
	}
}

// scan returns the text of the QR code that the tab shows.
func (tab *tab) scan() string {
	tab.t.Helper()
	screenshot := filepath.Join(tab.t.TempDir(), "page.png")
	if err := os.WriteFile(screenshot, run(tab, chromedp.CaptureScreenshot()), 0o600); err != nil {
		tab.t.Fatal(err)
	}
	scanned, err := exec.CommandContext(tab.t.Context(), testbed.Need(tab.t, "zbarimg"), "--quiet", "--raw", screenshot).Output()
	if err != nil {
		tab.t.Fatalf("%s shows no QR code that can be read: %v", tab.name, err)
	}
	return strings.TrimSpace(string(scanned))
}
