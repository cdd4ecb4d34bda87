package gomocup

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestTheCauseOfACrashIsFoundInEachLanguage(t *testing.T) {
	for _, test := range []struct{ stderr, cause, kind string }{
		{"Traceback (most recent call last):\n  File \"/home/me/bot.py\", line 7, in f\n    1/0\nZeroDivisionError: division by zero",
			"ZeroDivisionError: division by zero (bot.py, line 7)", "ZeroDivisionError"},
		{"/home/me/bot.js:1\nnull.x\n     ^\nTypeError: Cannot read x\n    at main (bot.js:1:6)\nNode.js v22.1.0", "TypeError: Cannot read x", "TypeError"},
		{"Exception in thread \"main\" java.lang.RuntimeException: a\n\tat Bot.main(Bot.java:3)\nCaused by: java.io.IOException: b\n\t... 1 more",
			"Caused by: java.io.IOException: b", "IOException"},
		{"panic: index out of range\ngoroutine 1 [running]:\nmain.main()\n\t/bot.go:5 +0x1d", "panic: index out of range", "panic"},
		{"thread 'main' panicked at src/main.rs:2:5:\nno move\nnote: run with `RUST_BACKTRACE=1`", "thread 'main' panicked at src/main.rs:2:5: no move", "panic"},
		{"bot: bot.c:3: main: Assertion `n' failed.\nAborted", "bot: bot.c:3: main: Assertion `n' failed.", "Assertion"},
	} {
		var words lastWords
		for text := range textLines(strings.NewReader(test.stderr)) {
			words.add(text)
		}
		err := words.explain(errors.New("exited"), time.Time{})
		if err.Error() != fmt.Sprintf("exited; its standard error says %q", test.cause) || Public(err).Error() != "exited, after "+test.kind {
			t.Errorf("%q gave %q, and in public %q", test.stderr, err, Public(err))
		}
		if survived := words.explain(errors.New("exited"), time.Now().Add(time.Hour)); Public(survived).Error() != "exited" {
			t.Errorf("an old traceback gave %q", Public(survived))
		}
	}
}
