package protocol

import (
	"encoding/json"
	"fmt"
	"reflect"
)

// MaxCommandBytes is the size past which a server closes the connection rather
// than read a message.
const MaxCommandBytes = 4 << 10

// EncodeCommand returns a command as one JSON object.
func EncodeCommand(command Command) ([]byte, error) {
	name, _ := command.header()
	return encodeAs(name, command)
}

// EncodeEvent returns an event as one JSON object.
func EncodeEvent(event Event) ([]byte, error) {
	if data := encodePlainTurn(event); data != nil {
		return data, nil
	}
	if state, ok := event.(*State); ok {
		type fields State // without the MarshalJSON that leads here
		return encodeAs(event.eventType(), (*fields)(state))
	}
	return encodeAs(event.eventType(), event)
}

// encodeAs writes a struct with "type" as its first member.
func encodeAs(name string, message any) ([]byte, error) {
	object, err := json.Marshal(message)
	if err != nil {
		return nil, fmt.Errorf("encode %s: %w", name, err)
	}
	data := make([]byte, 0, len(`"type":"",`)+len(name)+len(object))
	data = append(append(append(data, `{"type":"`...), name...), '"')
	if len(object) > len("{}") {
		data = append(data, ',')
	}
	return append(data, object[1:]...), nil
}

// RefOf returns the Ref of any command.
func RefOf(command Command) string {
	_, ref := command.header()
	return *ref
}

// WithRef returns a copy of any command, with this Ref.
func WithRef(command Command, ref string) Command {
	original := reflect.ValueOf(command).Elem()
	duplicate := reflect.New(original.Type())
	duplicate.Elem().Set(original)
	command = duplicate.Interface().(Command)
	_, place := command.header()
	*place = ref
	return command
}
