package console

import (
	"strings"
	"testing"
)

func TestAQRCodeIsLeftOutIfTheTextDoesNotFit(t *testing.T) {
	if QR(strings.Repeat("a", maxQRBytes), false) == "" || QR(strings.Repeat("a", maxQRBytes+1), true) != "" {
		t.Error("the limit is wrong")
	}
}

func TestEachLineOfAQRCodeInColourSetsAndResetsIt(t *testing.T) {
	want := ""
	for line := range strings.Lines(QR("text", false)) {
		want += "\x1b[97;40m" + strings.TrimSuffix(line, "\n") + "\x1b[0m\n"
	}
	if got := QR("text", true); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
