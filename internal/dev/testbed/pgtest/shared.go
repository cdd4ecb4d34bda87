package pgtest

import (
	"sync"
	"testing"
)

var shared struct {
	sync.Mutex
	server *Server
	ends   []func()
}

// Database returns the URL of an empty database, on one server for all the tests
// of a package. Its TestMain ends with [StopShared].
func Database(t testing.TB) string {
	t.Helper()
	shared.Lock()
	defer shared.Unlock()
	if shared.server == nil {
		shared.server = start(t, func(end func()) { shared.ends = append(shared.ends, end) })
		for _, text := range []string{"ALTER SYSTEM SET fsync = off", "SELECT pg_reload_conf()"} { // no test crashes this one
			if err := Execute(shared.server.URL, text); err != nil {
				t.Fatal(err)
			}
		}
		return shared.server.URL
	}
	shared.server.t = t
	return shared.server.NewDatabase()
}

// StopShared ends the server of [Database], if any test has used it.
func StopShared() {
	for _, end := range shared.ends {
		end()
	}
}
