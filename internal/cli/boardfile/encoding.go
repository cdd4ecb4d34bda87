package boardfile

import (
	"bufio"
	"bytes"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// asUTF8 decodes UTF-16 and UTF-32, which it knows by a byte-order mark or by
// the zero bytes of a first character in ASCII. The mark stays, as a blank.
func asUTF8(input io.Reader) io.Reader {
	buffered := bufio.NewReader(input)
	head, _ := buffered.Peek(4) // an error comes again with the first read
	var found encoding.Encoding
	switch {
	case len(head) == 4 && head[0] == 0 && head[1] == 0:
		found = utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case len(head) == 4 && head[2] == 0 && head[3] == 0:
		found = utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case len(head) < 2:
		return buffered
	case head[0] == 0 || bytes.HasPrefix(head, []byte{0xFE, 0xFF}):
		found = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case head[1] == 0 || bytes.HasPrefix(head, []byte{0xFF, 0xFE}):
		found = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	default:
		return buffered
	}
	return found.NewDecoder().Reader(buffered)
}
