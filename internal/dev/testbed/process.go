// Package testbed is what tests of several packages share: the real binary, a
// network that can fail, and a client that checks all that it is sent.
package testbed

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// Timeout is how long a test waits for something that should happen at once.
const Timeout = 30 * time.Second

// Need returns the path of a program. Without it the test is skipped, or fails
// if CI is "true".
func Need(t testing.TB, program string) string {
	t.Helper()
	skipIfShort(t)
	path, err := exec.LookPath(program)
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatalf("%s is not on PATH", program)
	}
	if err != nil {
		t.Skipf("%s is not on PATH", program)
	}
	return path
}

func skipIfShort(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out the tests that start another program")
	}
}

// Eventually waits until a condition outside this process holds.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Timeout); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

var binaryFolder string

var build = sync.OnceValues(func() (path string, err error) {
	if built := os.Getenv("TEST_BINARY"); built != "" {
		return built, nil
	}
	binaryFolder, err = os.MkdirTemp("", "tictactoe-test-")
	if err != nil {
		return "", err
	}
	output, err := exec.Command("go", "build", "-o", binaryFolder+string(filepath.Separator),
		"github.com/tictactoe/tictactoe/cmd/tictactoe").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	return exec.LookPath(filepath.Join(binaryFolder, "tictactoe"))
})

// Binary returns the path of the real program, which it builds once unless the variable
// TEST_BINARY names one. A package that uses it has a TestMain that calls [Main].
func Binary(t testing.TB) string {
	t.Helper()
	skipIfShort(t)
	path, err := build()
	if err != nil {
		t.Fatalf("build the binary: %v", err)
	}
	return path
}

// Main runs a package's tests, and then removes the binary.
func Main(m *testing.M) {
	m.Run()
	_ = os.RemoveAll(binaryFolder)
}

// Server is the real program, serving on loopback.
type Server struct {
	URL  string // such as http://127.0.0.1:41234
	Addr string // the same, without the scheme
	DB   string

	t      testing.TB
	binary string
	flags  []string
	output Buffer
	cmd    *exec.Cmd
	exited chan struct{}
}

var listening = regexp.MustCompile(`(?m)^listening on (http://\S+)\n`)

// Start runs "tictactoe serve" on a new database until the test ends.
func Start(t testing.TB, flags ...string) *Server {
	t.Helper()
	return StartBinary(t, Binary(t), flags...)
}

// StartBinary is like Start, for another build of the program.
func StartBinary(t testing.TB, binary string, flags ...string) *Server {
	t.Helper()
	return start(t, binary, filepath.Join(t.TempDir(), "test.db"), flags)
}

// StartOn is like Start, on a database that the test has chosen.
func StartOn(t testing.TB, database string, flags ...string) *Server {
	t.Helper()
	return start(t, Binary(t), database, flags)
}

func start(t testing.TB, binary, database string, flags []string) *Server {
	t.Helper()
	s := &Server{t: t, binary: binary, flags: flags, Addr: "127.0.0.1:0", DB: database}
	t.Cleanup(func() {
		s.Kill()
		if t.Failed() {
			t.Logf("the server's output:\n%s", s.Output())
		}
	})
	s.Restart()
	return s
}

// Restart kills the server if it is running, and starts it on the same port and
// database.
func (s *Server) Restart() {
	s.t.Helper()
	s.Kill()
	before := len(s.Output())
	cmd := exec.Command(s.binary, append([]string{"serve", "--addr", s.Addr, "--db", s.DB}, s.flags...)...)
	cmd.Stdout, cmd.Stderr = &s.output, &s.output
	if err := cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	exited := make(chan struct{})
	s.cmd, s.exited = cmd, exited
	go func() {
		_ = cmd.Wait()
		close(exited)
	}()
	Eventually(s.t, "the server listens", func() bool {
		select {
		case <-exited:
			s.t.Fatal("the server exited as it started")
		default:
		}
		if found := listening.FindStringSubmatch(s.Output()[before:]); found != nil {
			s.URL, s.Addr = found[1], strings.TrimPrefix(found[1], "http://")
			return true
		}
		return false
	})
}

// Kill ends the server with SIGKILL, and waits until it has gone.
func (s *Server) Kill() {
	if s.cmd != nil {
		_ = s.cmd.Process.Kill()
		<-s.exited
	}
}

// Terminate sends the server SIGTERM, and returns its exit code.
func (s *Server) Terminate() int {
	s.t.Helper()
	if err := s.cmd.Process.Signal(syscall.SIGTERM); err != nil {
		s.t.Skipf("no SIGTERM here: %v", err)
	}
	return s.AwaitExit()
}

// AwaitExit returns the server's exit code, once it has ended.
func (s *Server) AwaitExit() int {
	s.t.Helper()
	select {
	case <-s.exited:
	case <-time.After(Timeout):
		s.t.Fatal("the server did not exit")
	}
	return s.cmd.ProcessState.ExitCode()
}

// Pid returns the id of the server's process.
func (s *Server) Pid() int {
	return s.cmd.Process.Pid
}

// Output returns all that the server has printed and logged.
func (s *Server) Output() string {
	return s.output.String()
}

// Buffer is output that can be read while it is being written.
type Buffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *Buffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(data)
}

func (b *Buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}
