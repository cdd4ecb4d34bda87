package gomocup

import (
	"os"
	"syscall"
)

const lineEnd = "\r\n"

// ownGroup keeps Ctrl-C from reaching the engine, which would forfeit its game.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// killGroup does nothing, since Windows cannot kill a group.
func killGroup(*os.Process) {}
