package main

import (
	"encoding/json"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestSigningOutInTheTerminal(t *testing.T) {
	t.Parallel()
	server, home, school := testbed.Start(t), homeAt(t.TempDir()), homeAt(t.TempDir())
	site := testbed.Visit(t, server.URL)
	phone, _, _ := site.Pair("")
	link := func(env []string) *session {
		var link struct{ URL string }
		if err := json.Unmarshal([]byte(site.Request("POST", "/v1/me/links", "", phone.Header()).Body), &link); err != nil {
			t.Fatal(err)
		}
		s := begin(t, env, "play", link.URL)
		s.expect("your move:")
		return s
	}
	atSchool, atHome := link(school), link(home)

	begin(t, school, "play", server.URL, "--sign-out").expect(`^You are no longer North here\.`)
	atSchool.expect("this device was signed out")
	begin(t, school, "play", server.URL, "--sign-out-others").expect("you are not signed in")
	atSchool = link(school)
	begin(t, home, "play", server.URL, "--sign-out-others").expect("Only this device is signed in as North now.")
	atSchool.expect("this device was signed out")
	atHome.answer("", "1 1")
	atHome.expect("Waiting for South")

	for _, c := range [][2]string{{"no", "you are still signed in as North"}, {"yes", "You are no longer North here."}} {
		last := begin(t, home, "play", server.URL, "--sign-out")
		last.expect("This is your only device")
		last.answer("Sign out?", c[0])
		last.expect(c[1])
	}
	begin(t, home, "play", "--sign-out").expect("take only a server's URL")
}
