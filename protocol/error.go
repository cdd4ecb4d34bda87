package protocol

import "fmt"

// Code says to a program why a command or a request was refused.
type Code string

// The error codes. A move gets the first that applies.
const (
	BadRequest   Code = "bad_request"
	Unauthorized Code = "unauthorized"
	NotFound     Code = "not_found"
	GameFull     Code = "game_full"
	NotSeated    Code = "not_seated"
	Stale        Code = "stale"
	NotPlaying   Code = "not_playing"
	NotYourTurn  Code = "not_your_turn"
	OutsideBoard Code = "outside_board"
	CellTaken    Code = "cell_taken"
	NameTaken    Code = "name_taken"
	NotAllowed   Code = "not_allowed"
	Limited      Code = "limited"

	// Unavailable leaves open whether the command took effect: send it again.
	Unavailable Code = "unavailable"
)

// Error is a refusal. It is an [Event], an error, and the body of a failed HTTP
// request. It never closes a connection.
type Error struct {
	Ref     string `json:"ref,omitempty"`
	Code    Code   `json:"code"`
	Message string `json:"message"`           // a sentence for a person
	Hint    string `json:"hint,omitempty"`    // for a programmer: the field or the route that would help
	RetryMs int    `json:"retryMs,omitempty"` // how long to wait, where waiting helps
}

// Error returns the message, and then any hint.
func (e *Error) Error() string {
	if e.Hint == "" {
		return e.Message
	}
	return e.Message + " " + e.Hint
}

// WithHint returns a copy of the refusal that has a formatted hint.
func (e *Error) WithHint(format string, args ...any) *Error {
	hinted := *e
	hinted.Hint = fmt.Sprintf(format, args...)
	return &hinted
}

// Errorf returns a refusal with this code and a formatted message.
func (c Code) Errorf(format string, args ...any) *Error {
	return &Error{Code: c, Message: fmt.Sprintf(format, args...)}
}
