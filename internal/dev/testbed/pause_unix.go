//go:build unix

package testbed

import "syscall"

// Pause freezes the server with SIGSTOP, until wake is called.
func (s *Server) Pause() (wake func()) {
	s.t.Helper()
	if err := s.cmd.Process.Signal(syscall.SIGSTOP); err != nil {
		s.t.Fatal(err)
	}
	_, _ = syscall.Wait4(s.Pid(), nil, syscall.WUNTRACED, nil) // until every thread has stopped
	return func() { _ = s.cmd.Process.Signal(syscall.SIGCONT) }
}
