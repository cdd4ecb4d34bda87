package examples_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestThePythonBotExplainsABadMoveAndPlaysNoPrint(t *testing.T) {
	t.Parallel()
	for body, want := range map[string]string{
		"None":                      "ERROR choose_move returned None, not two whole numbers (x, y)",
		"(1, 1)":                    "ERROR choose_move returned (1, 1), which is already taken",
		"(-1, 0)":                   "ERROR choose_move returned (-1, 0), which is outside the board",
		"print('2,2') or (0, 1)":    "0,1",
		"(0, int(seconds * 5 > 1))": "0,0", // a share of the second on its clock
	} {
		cmd := exec.CommandContext(t.Context(), testbed.Need(t, "python3"), "-B", "-c", "import bot; bot.choose_move = lambda board, k, seconds: "+body+"; bot.main()")
		cmd.Dir, cmd.Stdin = "python", strings.NewReader("START 3\nINFO timeout_turn 9000\nINFO time_left 1000\nTURN 1,1\n")
		if out, err := cmd.Output(); string(out) != "OK\n"+want+"\n" {
			t.Errorf("%s gave %q, %v", body, out, err)
		}
	}
}

func TestThePythonBotMakesSixInARowOnlyWhereThatWins(t *testing.T) {
	t.Parallel()
	const board = "BOARD\n0,0,1\n1,0,1\n2,0,1\n4,0,1\n5,0,1\n0,14,2\n2,14,2\n4,14,2\n6,14,2\n8,14,2\nDONE\n"
	cmd := exec.CommandContext(t.Context(), testbed.Need(t, "python3"), "python/bot.py")
	cmd.Stdin = strings.NewReader("START 15\n" + board + "INFO rule 1\n" + board + "INFO rule 4\n" + board)
	if out, err := cmd.Output(); !strings.HasPrefix(string(out), "OK\n3,0\n7,7\nERROR only rules 0") {
		t.Errorf("got %q, %v", out, err)
	}
}
