//go:build unix

package gomocup

import (
	"os"
	"syscall"
)

// killGroup kills what an engine started and left behind.
func killGroup(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL)
}
