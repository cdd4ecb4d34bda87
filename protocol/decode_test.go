package protocol_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

var classic = rules.Variant{Width: 3, Height: 3, LineLength: 3}

func TestEveryCommandIsAsDescribedAndSurvivesTheWire(t *testing.T) {
	for _, command := range []protocol.Command{
		&protocol.Create{
			Ref: "r", Variant: classic, X: protocol.Me, O: protocol.Me, RandomSides: true, Public: true, Key: "k",
			Names: &protocol.Sides[string]{X: "North", O: "South"}, Opening: []rules.Cell{{X: 1, Y: 2}}, PaceMs: new(0),
		},
		&protocol.Join{Game: "g"},
		&protocol.Watch{Game: "g"},
		&protocol.Leave{Game: "g"},
		&protocol.Seek{Variant: classic},
		&protocol.Seek{Variant: classic, Clock: &protocol.Clock{InitialMs: 1}},
		&protocol.Unseek{},
		&protocol.Claim{Game: "g"},
		&protocol.Move{Game: "g"},
		&protocol.Resign{Game: "g", Detail: "why"},
		&protocol.Resign{Game: "g", Seq: new(1)},
		&protocol.Offer{Game: "g", What: protocol.ProposeRematch},
		&protocol.Accept{Game: "g", What: protocol.ProposeRematch},
		&protocol.Decline{Game: "g", What: protocol.ProposeChallenge},
		&protocol.Ping{},
	} {
		data, err := protocol.EncodeCommand(command)
		if err = errors.Join(err, testbed.CheckMessage("command", data)); err != nil {
			t.Errorf("%s: %v", data, err)
		}
		if decoded, err := protocol.DecodeCommand(data); !reflect.DeepEqual(decoded, command) {
			t.Errorf("%s came back as %+v, %v", data, decoded, err)
		}
	}
}

func TestCreateHasDefaults(t *testing.T) {
	want := &protocol.Create{Variant: classic, X: protocol.Me, O: protocol.Open, PaceMs: new(1000)}
	zero, _ := protocol.EncodeCommand(&protocol.Create{})
	for _, message := range []string{string(zero), `{"type":"create","width":null,"clock":null,"later":[1]}`} {
		if got, err := protocol.DecodeCommand([]byte(message)); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gave %+v, %v", message, got, err)
		}
	}
}

func TestABadCommandIsExplainedAndKeepsItsRef(t *testing.T) {
	for fields, want := range map[string]string{
		`"type":"dance"`: `"type" must be one of accept, chat, claim, create,`,
		`"type":7`:       `"type" must be a string.`,
		`"type":"watch"`: `needs "game"`,

		`"type":"watch","game":7`:                              `"game" must be a string.`,
		`"type":"move","game":"g","seq":1,"x":0`:               `needs "x" and "y"`,
		`"type":"move","game":"g","seq":null,"x":0,"y":0`:      `needs "seq"`,
		`"type":"move","game":"g","seq":1,"x":0.5,"y":0`:       `"x" must be a whole number.`,
		`"type":"offer","game":"g","what":"rematch"`:           `needs "seq"`,
		`"type":"offer","game":"g","seq":1,"what":"challenge"`: `"what" must be`,
		`"type":"resign","game":"g","detail":"a\nb"`:           `control characters`,

		`"type":"create","width":"3"`:                `"width" must be a whole number.`,
		`"type":"create","width":0`:                  `not 0`,
		`"type":"create","height":11`:                `the height must be 3 to 10 rows, not 11`,
		`"type":"seek","lineLength":4`:               `at most the shorter side, 3, not 4`,
		`"type":"create","O":"bot:"`:                 `A seat is "me", "open" or "bot:NAME"`,
		`"type":"create","public":"yes"`:             `"public" must be true or false.`,
		`"type":"create","paceMs":-1`:                `"paceMs" must be 0 to 60000`,
		`"type":"create","opening":[[1]]`:            `"opening" must be a list of cells, and a cell is a list of two whole numbers`,
		`"type":"create","names":{"X":"a"}`:          `two people on one device`,
		`"type":"create","O":"me","names":{"X":" "}`: `visible`,
		`"type":"create","clock":{}`:                 `needs "initialMs"`,
		`"type":"seek","clock":{"initialMs":"3"}`:    `"clock.initialMs" must be a whole number.`,
		`"type":"create","moveMs":-1`:                `"moveMs" must be`,
	} {
		_, err := protocol.DecodeCommand([]byte(`{` + fields + `,"ref":"r"}`))
		refusal, _ := errors.AsType[*protocol.Error](err)
		if refusal == nil || refusal.Code != protocol.BadRequest || refusal.Ref != "r" || !strings.Contains(refusal.Error(), want) {
			t.Errorf("%s gave %#v, want a message with %s", fields, err, want)
		}
	}
}

func TestUnknownEventsAndFieldsAreSkipped(t *testing.T) {
	if event, err := protocol.DecodeEvent([]byte(`{"type":"fireworks","game":7}`)); event != nil || err != nil {
		t.Errorf("an unknown event gave %v, %v", event, err)
	}
	if event, err := protocol.DecodeEvent([]byte(`{"type":"pong","ref":"r","later":7}`)); !reflect.DeepEqual(event, &protocol.Pong{Ref: "r"}) {
		t.Errorf("an unknown field gave %v, %v", event, err)
	}
}

func TestNames(t *testing.T) {
	for _, name := range []string{"a", "<b>&", "北の星", "ستاره\u200cها", "👩\u200d👩\u200d👧", strings.Repeat("é", 32)} {
		if got, err := protocol.CleanName(" " + name + "\u00a0"); got != name {
			t.Errorf("%q gave %q, %v", name, got, err)
		}
	}
	for _, name := range []string{
		"", "  ", "\u200b", "\u3164", "\u2800", "\u2800\u200b\ufffc", "\U0001d159", "\U000e0001", "a\n", "a\x00", "\x1b[31m", "a\u0085", "a\u2028", "\u202eabc", "a\xff", strings.Repeat("a", 33),
	} {
		if _, err := protocol.CleanName(name); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
}
