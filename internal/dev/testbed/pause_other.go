//go:build !unix

package testbed

// Pause skips the test, since no process can be frozen here.
func (s *Server) Pause() (wake func()) {
	s.t.Skip("no SIGSTOP here")
	return nil
}
