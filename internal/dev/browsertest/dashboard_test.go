package browsertest

import (
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

// answerWithError has the page's requests fail as they do at a broken proxy.
func answerWithError(tab *tab) {
	eval[chromedp.Void](tab, `window.fetch = async () => new Response("<h1>Internal Server Error</h1>", {status: 500})`)
}

func TestTheDashboardIsLiveAndKeepsTheReadersPlace(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site, network := testbed.Visit(t, server.URL), testbed.NewProxy(t, server.Addr)
	operator := newPerson(t, "Operator")
	operator.usePhone()
	operator.visit(network.URL)
	operator.press("Dashboard")
	operator.sees("#totals", "No bot has played yet")

	client := site.Connect(site.Person("North"))
	client.Create(`"X":"bot:easy","O":"bot:random","paceMs":1`)
	site.Request("GET", "/v1/games/unknown", "")
	for _, legend := range []string{"WebSockets 1", "not_found", "99th percentile", "easy"} {
		operator.sees(".legend", legend)
	}
	operator.sees("#totals", "random")
	await(operator, scrollsSideways, false)
	audit("the dashboard", operator)

	eval[chromedp.Void](operator, `window.table = document.querySelector("#totals-table"); table.focus()`)
	client.Create(`"X":"bot:medium","O":"bot:random","paceMs":1`)
	operator.sees("#totals", "medium")
	await(operator, `document.activeElement === table && scrollY > 0`, true)

	operator.expectOutage()
	network.Offline()
	operator.sees(".offline", "The server cannot be reached.")
	network.Online()
	await(operator, `document.querySelector(".offline").textContent`, "")
	answerWithError(operator)
	operator.sees(".offline", "The server has a problem.")
}

func TestTheDashboardMovesWithTheMetrics(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t, "--metrics-addr", "127.0.0.1:0")
	operator := newPerson(t, "Operator")
	operator.visit(server.URL)
	operator.sees("nav", "Tournaments")
	operator.lacks(`a[href$="dashboard"]`)

	operator.visit(regexp.MustCompile(`metrics on (\S+)metrics`).FindStringSubmatch(server.Output())[1])
	operator.sees(".legend", "WebSockets 0")
	site := testbed.Visit(t, server.URL)
	site.Connect(site.Person("North"))
	operator.sees(".legend", "WebSockets 1")
	operator.lacks("nav, #me")
	operator.press("An hour")
	operator.sees("[aria-current]", "An hour")
	operator.sees(".legend", "WebSockets 1")
}
