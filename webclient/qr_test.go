package webclient_test

import (
	"fmt"
	"strings"
	"testing"

	"rsc.io/qr"

	"github.com/tictactoe/tictactoe/webclient"
)

func TestAQRPathCoversExactlyTheDarkModules(t *testing.T) {
	const link, margin = "https://example.com/link#ABCD-EFGH", 4
	drawn, dark := webclient.DrawQR(link), map[[2]int]bool{}
	for run := range strings.SplitSeq(strings.TrimSuffix(drawn.Path, "z"), "z") {
		var x, y, width, back int
		if _, err := fmt.Sscanf(run, "M%d %dh%dv1H%d", &x, &y, &width, &back); err != nil || back != x {
			t.Fatalf("%q is not a rectangle (error: %v)", run, err)
		}
		for i := range width {
			dark[[2]int{x + i, y}] = true
		}
	}
	code, _ := qr.Encode(link, qr.L)
	for y := range drawn.Size {
		for x := range drawn.Size {
			if dark[[2]int{x, y}] != code.Black(x-margin, y-margin) {
				t.Errorf("module %d,%d is wrong", x, y)
			}
		}
	}
}
