//go:build unix

package socket

import "syscall"

// writeAtOnce returns how much a socket took without waiting. Any error is left
// for the write of the rest to find.
func writeAtOnce(socket syscall.RawConn, data []byte) (taken int) {
	if socket != nil {
		_ = socket.Control(func(fd uintptr) { taken, _ = syscall.Write(int(fd), data) })
	}
	return max(0, taken)
}
