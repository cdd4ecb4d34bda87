package protocol_test

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/protocol"
)

func FuzzDecodeCommand(f *testing.F) {
	for _, seed := range []string{
		`{"type":"create","ref":"r","width":4,"height":5,"lineLength":4,"X":"bot:easy","O":"open","paceMs":0,"key":"k"}`,
		`{"type":"create","O":"me","names":{"X":" North ","O":""},"opening":[[1,2],[0, 0]],"moveMs":9,"public":true}`,
		`{"type":"create","randomSides":true}`, `{"type":"seek","clock":{"initialMs":1,"incrementMs":2}}`, `{"type":"unseek"}`,
		`{"type":"move","ref":"r","game":"g","seq":12,"x":0,"y":9}`, `{"type":"resign","game":"g","seq":0,"detail":"why"}`,
		`{"type":"offer","game":"g","seq":1,"what":"draw"}`, `{"type":"decline","game":"g","what":"challenge"}`,
		`{"type":"chat","game":"g","text":"\u00e9 <b>"}`, `{"type":"join","game":null}`, `{"type":"ping","ref":1}`, `[]`, "\xff",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		command, err := protocol.DecodeCommand(data)
		if err != nil {
			refusal, ok := errors.AsType[*protocol.Error](err)
			if !ok || command != nil || refusal.Code != protocol.BadRequest || strings.HasSuffix(refusal.Message, "must be .") {
				t.Fatalf("%s gave %+v, %#v", data, command, err)
			}
			return
		}
		encoded, err := protocol.EncodeCommand(command)
		if err != nil {
			t.Fatal(err)
		}
		again, err := protocol.DecodeCommand(encoded)
		if err != nil {
			t.Fatalf("%s was written as %s, which is refused: %v", data, encoded, err)
		}
		if create, ok := command.(*protocol.Create); ok && len(create.Opening) == 0 {
			create.Opening = nil
		}
		if !reflect.DeepEqual(again, command) {
			t.Errorf("%s was read as %+v, and from %s as %+v", data, command, encoded, again)
		}
	})
}

func FuzzDecodeEvent(f *testing.F) {
	for _, seed := range []string{
		`{"type":"state","game":"g","seq":7,"width":3,"height":3,"lineLength":3,"players":{"X":{"id":"a","name":"N","bot":true},"O":null},` +
			`"board":[["X","",""]],"moves":[[0,0]],"status":"WIN","winner":"X","offers":[{"what":"rematch","by":"O"}],"score":{"X":1.5,"O":0}}`,
		`{"type":"turn","game":"g","seq":3,"mark":"X","x":1,"y":2,"turn":"O","timeLeftMs":{"X":1,"O":2},"clockRuns":true}`,
		`{"type":"welcome","games":["g"]}`, `{"type":"challenge","game":"g","mark":"O","clock":{"initialMs":1}}`,
		`{"type":"presence","online":{"X":true},"spectators":2}`, `{"type":"chat","from":{"id":"a"},"text":"hi"}`,
		`{"type":"ok","ref":"r"}`, `{"type":"error","code":"limited","retryMs":5}`, `{"type":"pong"}`, `{"type":"new"}`, `null`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		event, err := protocol.DecodeEvent(data)
		if event == nil {
			return
		}
		encoded, encodeErr := protocol.EncodeEvent(event)
		again, decodeErr := protocol.DecodeEvent(encoded)
		if err := errors.Join(err, encodeErr, decodeErr); err != nil || reflect.TypeOf(again) != reflect.TypeOf(event) {
			t.Fatalf("%s was written as %s, and read as a %T: %v", data, encoded, again, err)
		}
		if twice, err := protocol.EncodeEvent(again); !bytes.Equal(twice, encoded) {
			t.Errorf("%s became %s (error: %v)", encoded, twice, err)
		}
	})
}
