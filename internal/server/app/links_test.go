package app_test

import (
	"encoding/json"
	"net/http"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func makeLink(t *testing.T, site *testbed.Embedded, id testbed.Identity) (link struct{ Code, URL string }) {
	t.Helper()
	if response := site.Request("POST", "/v1/me/links", "", id.Header()); json.Unmarshal([]byte(response.Body), &link) != nil || response.Status != 201 {
		t.Fatalf("got %+v", response)
	}
	return link
}

func spend(site *testbed.Embedded, code string) testbed.Response {
	return site.Request("POST", "/v1/players", `{"link":"`+code+`"}`)
}

func TestACodeMovesAPlayerOnceWithinTenMinutes(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x, o, game := site.Pair("")
		replaced := makeLink(t, site, x.Identity)
		link, late := makeLink(t, site, x.Identity), makeLink(t, site, o.Identity)
		want(t, "a code before the newest", spend(site, replaced.Code).Status, http.StatusNotFound)
		want(t, "the URL", link.URL, "http://192.168.1.7:8080/link#"+link.Code)
		skip(site, 10*time.Minute-time.Second)

		var phone testbed.Identity
		typed := " " + strings.ToLower(strings.NewReplacer("-", " ", "O", "0").Replace(link.Code))
		if err := json.Unmarshal([]byte(spend(site, typed).Body), &phone); err != nil || phone.Player != x.Player || phone.Token == x.Token {
			t.Fatalf("got %+v, %v", phone, err)
		}
		want(t, "the phone's games", site.Connect(phone).Welcome.Games, []string{game})
		want(t, "the first device's", site.Connect(x.Identity).Welcome.Games, []string{game})
		want(t, "a second use", spend(site, link.Code).Status, http.StatusNotFound)
		time.Sleep(time.Second)
		want(t, "a late use", spend(site, late.Code).Status, http.StatusNotFound)
		want(t, "a code for nobody", site.Request("POST", "/v1/me/links", "").Status, http.StatusUnauthorized)
		want(t, "the log has a code", strings.Contains(site.Log(), link.Code), false)
	}, withInterfaces("wlan0 192.168.1.7"))
}

func TestGuessingCodesIsLimitedButRightCodesAreFree(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		north := site.Person("North")
		for range 10 {
			want(t, "a right code", spend(site, makeLink(t, site, north).Code).Status, http.StatusCreated)
			want(t, "a wrong one", spend(site, "AAAA-AAAA").Status, http.StatusNotFound)
		}
		code := makeLink(t, site, north).Code
		want(t, "Retry-After, even for a right one", spend(site, code).Header.Get("Retry-After"), "6")
		time.Sleep(6 * time.Second)
		want(t, "after the wait", spend(site, code).Status, http.StatusCreated)
	})
}

func TestACodeCanLeadOnToAGame(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x, _, game := site.Pair("")
		var link struct{ Code, URL string }
		if err := json.Unmarshal([]byte(site.Request("POST", "/v1/me/links?game="+game, "", x.Header()).Body), &link); err != nil {
			t.Fatal(err)
		}
		want(t, "the URL's end", path.Base(link.URL), "link?game="+game+"#"+link.Code)
		want(t, "an unknown game", site.Request("POST", "/v1/me/links?game=nothing", "", x.Header()).Status, http.StatusNotFound)
		want(t, "the code, after that", spend(site, link.Code).Status, http.StatusCreated)
	})
}
