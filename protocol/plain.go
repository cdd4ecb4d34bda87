package protocol

import (
	"strconv"

	"github.com/tictactoe/tictactoe/rules"
)

// Nearly all traffic is moves, turns and their answers, and encoding/json would
// spend more on each than the rest of the server does. This file reads those
// three in their plain form: no spaces, escapes or unknown members. It writes
// turns too, and leaves anything else, and every error, to encoding/json.

// plain is every member that the three messages can have.
type plain struct {
	kind, ref, game []byte
	mark, turn      rules.Mark
	seq, x, y       int // -1 if absent
	timeLeft        *Sides[int]
	clockRuns       bool
}

// plainMove returns nil unless data is a valid move in its plain form.
func plainMove(data []byte) *Move {
	p, ok := readPlain(data)
	if !ok || string(p.kind) != "move" || p.game == nil || min(p.seq, p.x, p.y) < 0 {
		return nil
	}
	return &Move{Ref: string(p.ref), Game: string(p.game), Seq: p.seq, X: p.x, Y: p.y}
}

// plainEvent returns nil unless data is a turn or an ok in its plain form.
func plainEvent(data []byte) Event {
	switch p, ok := readPlain(data); {
	case ok && string(p.kind) == "ok":
		return &OK{Ref: string(p.ref), Game: string(p.game)}
	case ok && string(p.kind) == "turn" && min(p.seq, p.x, p.y) >= 0:
		return &Turn{Game: string(p.game), Seq: p.seq, Mark: p.mark, X: p.x, Y: p.y, Turn: p.turn, TimeLeftMs: p.timeLeft, ClockRuns: p.clockRuns}
	}
	return nil
}

func readPlain(data []byte) (p plain, ok bool) {
	p.seq, p.x, p.y = -1, -1, -1
	for before := byte('{'); len(data) > 0 && data[0] == before; before = ',' {
		name, rest := cutText(data[1:])
		if len(rest) == 0 || rest[0] != ':' {
			return p, false
		}
		switch value := rest[1:]; string(name) {
		case "type":
			p.kind, data = cutText(value)
		case "ref":
			p.ref, data = cutText(value)
		case "game":
			p.game, data = cutText(value)
		case "mark":
			p.mark, data = cutMark(value)
		case "turn":
			p.turn, data = cutMark(value)
		case "seq":
			p.seq, data = cutNumber(value)
		case "x":
			p.x, data = cutNumber(value)
		case "y":
			p.y, data = cutNumber(value)
		case "timeLeftMs":
			p.timeLeft = new(Sides[int])
			p.timeLeft.X, data = cutNumber(cutLiteral(value, `{"X":`))
			p.timeLeft.O, data = cutNumber(cutLiteral(data, `,"O":`))
			data = cutLiteral(data, "}")
		case "clockRuns":
			p.clockRuns, data = true, cutLiteral(value, "true")
		default:
			return p, false
		}
	}
	return p, string(data) == "}"
}

// cutLiteral returns what follows some text, or nil if data does not start with it.
func cutLiteral(data []byte, text string) []byte {
	if len(data) < len(text) || string(data[:len(text)]) != text {
		return nil
	}
	return data[len(text):]
}

// cutText splits off a string of printable ASCII. If there is none, rest is nil.
func cutText(data []byte) (text, rest []byte) {
	if len(data) == 0 || data[0] != '"' {
		return nil, nil
	}
	for i := 1; i < len(data) && data[i] >= ' ' && data[i] <= '~' && data[i] != '\\'; i++ {
		if data[i] == '"' {
			return data[1:i], data[i+1:]
		}
	}
	return nil, nil
}

func cutMark(data []byte) (mark rules.Mark, rest []byte) {
	text, rest := cutText(data)
	if mark.UnmarshalText(text) != nil {
		return mark, nil
	}
	return mark, rest
}

// cutNumber splits off up to nine digits. If there are none, rest is nil.
func cutNumber(data []byte) (number int, rest []byte) {
	digits := 0
	for ; digits < min(9, len(data)) && data[digits] >= '0' && data[digits] <= '9'; digits++ {
		number = 10*number + int(data[digits]-'0')
	}
	if digits == 0 || digits > 1 && data[0] == '0' {
		return 0, nil
	}
	return number, data[digits:]
}

// encodePlainTurn returns nil for anything but a turn whose game id needs no escapes.
func encodePlainTurn(event Event) []byte {
	t, ok := event.(*Turn)
	if !ok {
		return nil
	}
	data := append(append(make([]byte, 0, 176), `{"type":"turn","game":"`...), t.Game...)
	if _, rest := cutText(append(data, '"')[len(data)-len(t.Game)-1:]); rest == nil || len(rest) > 0 {
		return nil
	}
	data = strconv.AppendInt(append(data, `","seq":`...), int64(t.Seq), 10)
	data = append(append(data, `,"mark":"`...), t.Mark.String()...)
	data = strconv.AppendInt(append(data, `","x":`...), int64(t.X), 10)
	data = strconv.AppendInt(append(data, `,"y":`...), int64(t.Y), 10)
	data = append(append(append(data, `,"turn":"`...), t.Turn.String()...), '"')
	if t.TimeLeftMs != nil {
		data = strconv.AppendInt(append(data, `,"timeLeftMs":{"X":`...), int64(t.TimeLeftMs.X), 10)
		data = append(strconv.AppendInt(append(data, `,"O":`...), int64(t.TimeLeftMs.O), 10), '}')
	}
	if t.ClockRuns {
		data = append(data, `,"clockRuns":true`...)
	}
	if t.GraceMs != 0 {
		data = strconv.AppendInt(append(data, `,"graceMs":`...), int64(t.GraceMs), 10)
	}
	if t.FirstMoveMs != 0 {
		data = strconv.AppendInt(append(data, `,"firstMoveMs":`...), int64(t.FirstMoveMs), 10)
	}
	if t.TimeMs != 0 {
		data = strconv.AppendInt(append(data, `,"timeMs":`...), int64(t.TimeMs), 10)
	}
	return append(data, '}')
}
