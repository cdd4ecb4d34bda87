//go:build !unix

package socket

import "syscall"

// writeAtOnce takes nothing here, where no write is sure not to wait.
func writeAtOnce(syscall.RawConn, []byte) (taken int) {
	return 0
}
