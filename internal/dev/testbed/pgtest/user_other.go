//go:build !unix

package pgtest

import "os/exec"

func avoidRoot(*exec.Cmd, string) error {
	return nil
}
