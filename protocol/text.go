package protocol

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxNameLength  = 32
	maxTitleLength = 60
	maxLineLength  = 200
)

// CleanName returns a name without the spaces around it. It returns a
// [BadRequest] unless that is 1 to 32 characters, of any script, with something
// to see and nothing that would disturb the text around it.
func CleanName(name string) (string, error) {
	name = strings.TrimFunc(name, func(r rune) bool { return unicode.Is(unicode.Zs, r) })
	if refusal := checkText("A name", name, maxNameLength); refusal != nil {
		return "", refusal
	}
	if !strings.ContainsFunc(name, isVisible) {
		return "", BadRequest.Errorf("A name needs at least one visible character.")
	}
	return name, nil
}

// CleanTitle is like CleanName, for the name of a tournament. That can have 60
// characters, and is "" if it has nothing to see.
func CleanTitle(title string) (string, error) {
	title = strings.TrimSpace(title)
	if refusal := checkText("A tournament's name", title, maxTitleLength); refusal != nil {
		return "", refusal
	}
	if !strings.ContainsFunc(title, isVisible) {
		return "", nil
	}
	return title, nil
}

func checkText(what, text string, maxLength int) *Error {
	if length := utf8.RuneCountInString(text); length > maxLength {
		return BadRequest.Errorf("%s can have at most %d characters, not %d.", what, maxLength, length)
	}
	if !utf8.ValidString(text) || strings.ContainsFunc(text, isControl) {
		return BadRequest.Errorf("%s cannot contain control characters or line breaks.", what)
	}
	return nil
}

// isControl includes the overrides that reverse the direction of later text,
// but not the joiners and marks that emoji and right-to-left scripts need.
func isControl(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) ||
		'\u202a' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
}

// blanks are letters and symbols that fonts draw as nothing: the empty Braille
// pattern, the object replacement character, two Egyptian blanks and the null notehead.
const blanks = "\u2800\ufffc\U00013441\U00013442\U0001d159"

func isVisible(r rune) bool {
	return !unicode.In(r, unicode.Z, unicode.M, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point) &&
		!strings.ContainsRune(blanks, r)
}
