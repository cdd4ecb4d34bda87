package protocol

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tictactoe/tictactoe/rules"
)

// DecodeEvent reads one event. It returns nil and no error for a type of event
// that this release does not know, which a client should skip.
func DecodeEvent(data []byte) (Event, error) {
	if event := plainEvent(data); event != nil {
		return event, nil
	}
	return decodeAnyEvent(data)
}

func decodeAnyEvent(data []byte) (Event, error) {
	var envelope struct {
		Type string `json:"type"`
	}
	if bytes.HasPrefix(data, []byte(`{"type":"state"`)) { // which is long, so is read only once
		envelope.Type = "state"
	} else if err := json.Unmarshal(data, &envelope); err != nil {
		return nil, fmt.Errorf("decode event: %w", err)
	}
	newEvent, known := eventTypes[envelope.Type]
	if !known {
		return nil, nil
	}
	event := newEvent()
	if err := json.Unmarshal(data, event); err != nil {
		return nil, fmt.Errorf("decode %s: %w", envelope.Type, err)
	}
	return event, nil
}

// DecodeCommand reads one command and fills in its defaults. Any error is an
// [*Error] that can be sent back as it is: a [BadRequest], with the message's
// ref if it had one.
func DecodeCommand(data []byte) (Command, error) {
	if move := plainMove(data); move != nil {
		return move, nil
	}
	return decodeAnyCommand(data)
}

func decodeAnyCommand(data []byte) (Command, error) {
	var envelope commandEnvelope
	command, refusal := envelope.decode(data)
	if refusal != nil {
		refusal.Ref = envelope.Ref
		return nil, refusal
	}
	return command, nil
}

// commandEnvelope is what must be known of a message before its type is, and
// which members it has where a Go zero value could not tell.
type commandEnvelope struct {
	Type       string          `json:"type"`
	Ref        string          `json:"ref"`
	Game       member          `json:"game"`
	Seq        member          `json:"seq"`
	X          member          `json:"x"`
	Y          member          `json:"y"`
	Width      member          `json:"width"`
	Height     member          `json:"height"`
	LineLength member          `json:"lineLength"`
	Rule       json.RawMessage `json:"rule"`
}

type member struct {
	given, zero bool
}

func (m *member) UnmarshalJSON(value []byte) error {
	m.given = string(value) != "null"
	m.zero = string(value) == "0" || string(value) == "-0"
	return nil
}

func (e *commandEnvelope) decode(data []byte) (Command, *Error) {
	if !utf8.Valid(data) {
		return nil, BadRequest.Errorf("The message is not valid UTF-8.")
	}
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		return nil, BadRequest.Errorf(`Send one JSON object in each message, such as {"type":"ping"}.`)
	}
	if err := json.Unmarshal(data, e); err != nil {
		return nil, explainJSON(err)
	}
	newCommand, known := commandTypes[e.Type]
	if !known {
		return nil, BadRequest.Errorf(`"type" must be one of %s, not %.40q.`,
			strings.Join(slices.Sorted(maps.Keys(commandTypes)), ", "), e.Type)
	}
	command := newCommand()
	if refusal := e.checkRule(command); refusal != nil {
		return nil, refusal
	}
	if err := json.Unmarshal(data, command); err != nil {
		return nil, explainJSON(err)
	}
	return command, cmp.Or(e.checkMembers(command), complete(command))
}

// checkRule comes before the command is decoded, whose error would not name the member.
func (e *commandEnvelope) checkRule(command Command) *Error {
	switch command.(type) {
	case *Create, *Seek, *Unseek:
		if e.Rule != nil && json.Unmarshal(e.Rule, new(rules.Rule)) != nil {
			return BadRequest.Errorf(`"rule" must be "freestyle" or "exact", or be left out.`)
		}
	}
	return nil
}

func (e *commandEnvelope) checkMembers(command Command) *Error {
	switch command.(type) {
	case *Ping:
		return nil
	case *Create, *Seek, *Unseek:
		if e.Width.zero || e.Height.zero || e.LineLength.zero {
			return BadRequest.Errorf(`"width", "height" and "lineLength" must each be 3 to 10, not 0. With a "rule", sides are 5 to 20.`)
		}
		return nil
	case *Move:
		if !e.X.given || !e.Y.given {
			return BadRequest.Errorf(`A move needs "x" and "y", counted from 0 at the top left.`)
		}
		if !e.Seq.given {
			return BadRequest.Errorf(`A move needs "seq", the number of the last event that you saw.`)
		}
	case *Offer:
		if !e.Seq.given {
			return BadRequest.Errorf(`An offer needs "seq", the number of the last event that you saw.`)
		}
	}
	if !e.Game.given {
		return BadRequest.Errorf(`The command %q needs "game", the id of a game.`, e.Type)
	}
	return nil
}

// explainJSON words a decoding error for someone who has never seen our types.
func explainJSON(err error) *Error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return BadRequest.Errorf("The message is not valid JSON at byte %d: %v.", syntax.Offset, syntax)
	}
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok { // only a cell decodes itself
		return BadRequest.Errorf(`"opening" must be a list of cells, and %v.`, err)
	}
	wanted := map[reflect.Kind]string{
		reflect.Bool:   "true or false",
		reflect.Int:    "a whole number",
		reflect.String: "a string",
		reflect.Slice:  "a list",
		reflect.Struct: "an object",
	}[mismatch.Type.Kind()]
	return BadRequest.Errorf("%q must be %s.", strings.TrimPrefix(mismatch.Field, "Variant."), wanted)
}
