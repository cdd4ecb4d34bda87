//go:build unix

package gomocup

import (
	"os"
	"syscall"
)

// lineEnd has no CR, which Python's input() would keep.
const lineEnd = "\n"

// killGroup kills what an engine started and left behind.
func killGroup(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL)
}
