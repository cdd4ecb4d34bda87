package protocol

import (
	"reflect"
	"testing"
)

const (
	usualMove = `{"type":"move","ref":"r1","game":"g","seq":12,"x":0,"y":9}`
	usualTurn = `{"type":"turn","game":"g","seq":3,"mark":"X","x":1,"y":2,"turn":"O","timeLeftMs":{"X":900,"O":0},"clockRuns":true}`
)

func TestTheUsualMessagesArePlain(t *testing.T) {
	if plainMove([]byte(usualMove)) == nil || plainEvent([]byte(usualTurn)) == nil || plainEvent([]byte(`{"type":"ok","ref":"1"}`)) == nil {
		t.Error("one of them is left to encoding/json")
	}
}

func FuzzThePlainReaderAgreesWithEncodingJSON(f *testing.F) {
	for _, seed := range []string{
		usualMove, usualTurn, usualMove + "}", `{"y":1,"x":2,"seq":1,"game":"","type":"move"}`, `{"type":"ok","ref":"a","game":"g"}`,
		`{"type":"move","game":"g","seq":01,"x":1,"y":1}`, `{"type":"move","game":"g","seq":1234567890,"x":1.5,"y":-1}`,
		`{"type":"move","game":"g\n","seq":1,"x":1,"y":1,"x":2}`, `{"type":"turn","mark":"Z","mark":"X","seq":1,"x":1,"y":1}`, "}", "{}",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if move := plainMove(data); move != nil {
			if want, err := decodeAnyCommand(data); !reflect.DeepEqual(Command(move), want) {
				t.Errorf("%s is read as %+v, not as %+v, %v", data, move, want, err)
			}
		}
		if event := plainEvent(data); event != nil {
			if want, err := decodeAnyEvent(data); !reflect.DeepEqual(event, want) {
				t.Errorf("%s is read as %+v, not as %+v, %v", data, event, want, err)
			}
		}
	})
}

func FuzzAPlainTurnReadsBack(f *testing.F) {
	for _, game := range []string{"g", "", `a"b`, `a\`, "é", "\n"} {
		f.Add(game, 7, -1, 9)
	}
	f.Fuzz(func(t *testing.T, game string, seq, x, y int) {
		turn := &Turn{Game: game, Seq: seq, Mark: 1, X: x, Y: y, Turn: 2}
		if len(game) == 1 {
			turn.TimeLeftMs, turn.ClockRuns, turn.GraceMs, turn.TimeMs = &Sides[int]{X: x, O: y}, true, seq, y
			turn.FirstMoveMs = x
		}
		if data := encodePlainTurn(turn); data != nil || game == "g" {
			if read, err := decodeAnyEvent(data); !reflect.DeepEqual(read, Event(turn)) {
				t.Errorf("%s reads as %+v, %v", data, read, err)
			}
		}
	})
}
