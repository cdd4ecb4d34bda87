// Package pgtest runs PostgreSQL for tests. It is apart from testbed so that the
// store's own tests can import it.
package pgtest

import (
	"database/sql"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib" // registers the driver
)

// Server is a real server on loopback, with its files in a temporary folder.
type Server struct {
	URL  string // of a database that is empty at first
	Addr string

	t         testing.TB
	bin, data string
	databases int
	log       *os.File
	cmd       *exec.Cmd
}

// Start runs one until the test ends. It looks for the programs on PATH,
// and then where Debian keeps them.
func Start(t testing.TB) *Server {
	t.Helper()
	return start(t, t.Cleanup)
}

// StartStandby runs a copy of the server until the test ends, and has every commit
// wait for it. Its URL is that of the same database.
func (p *Server) StartStandby() *Server {
	p.t.Helper()
	standby := prepare(p.t, p.t.Cleanup, "pg_basebackup", "--dbname="+p.urlOf("postgres"), "--write-recovery-conf", "--checkpoint=fast")
	standby.URL = strings.Replace(p.URL, p.Addr, standby.Addr, 1)
	for _, text := range []string{"ALTER SYSTEM SET synchronous_standby_names = '*'", "SELECT pg_reload_conf()"} {
		if err := Execute(p.URL, text); err != nil {
			p.t.Fatal(err)
		}
	}
	return standby
}

func start(t testing.TB, atEnd func(func())) *Server {
	t.Helper()
	p := prepare(t, atEnd, "initdb", "--username=test", "--auth=trust", "--encoding=UTF8", "--no-locale")
	p.URL = p.NewDatabase()
	return p
}

// prepare has a program fill a new folder, and serves from it.
func prepare(t testing.TB, atEnd func(func()), program string, args ...string) *Server {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out the tests that start PostgreSQL")
	}
	initdb, err := exec.LookPath("initdb")
	switch debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); {
	case err == nil:
	case len(debian) > 0:
		initdb = debian[len(debian)-1]
	case os.Getenv("CI") == "true":
		t.Fatal("PostgreSQL's initdb is not on PATH")
	default:
		t.Skip("PostgreSQL's initdb is not on PATH")
	}
	initdb, err = filepath.EvalSymlinks(initdb) // the other programs are beside it
	if err != nil {
		t.Fatal(err)
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer free.Close()
	p := &Server{t: t, bin: filepath.Dir(initdb), Addr: free.Addr().String()}
	p.log, err = os.CreateTemp("", "tictactoe-postgres-*.log")
	if err != nil {
		t.Fatal(err)
	}
	p.data, err = os.MkdirTemp("", "tictactoe-postgres-") // another user cannot enter t.TempDir
	if err != nil {
		t.Fatal(err)
	}
	atEnd(func() {
		p.Stop()
		_ = os.RemoveAll(p.data)
		_ = p.log.Close()
		_ = os.Remove(p.log.Name())
	})
	if err := p.command(program, append(args, "--no-sync")...).Run(); err != nil {
		t.Fatalf("%s: %v\n%s", program, err, p.output())
	}
	_ = free.Close()
	p.Resume()
	return p
}

func (p *Server) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(p.bin, program), append([]string{"-D", p.data}, args...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = p.data, p.log, p.log
	if err := avoidRoot(cmd, p.data); err != nil {
		p.t.Fatal(err)
	}
	return cmd
}

// Resume serves again after Stop, and waits until connections are taken.
func (p *Server) Resume() {
	p.t.Helper()
	host, port, _ := net.SplitHostPort(p.Addr)
	p.cmd = p.command("postgres", "-h", host, "-p", port, "-k", "", "-c", "shared_buffers=32MB")
	if err := p.cmd.Start(); err != nil {
		p.t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); Execute(p.urlOf("postgres"), "SELECT") != nil; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("PostgreSQL does not answer:\n%s", p.output())
		}
	}
}

func (p *Server) output() []byte {
	text, _ := os.ReadFile(p.log.Name())
	return text
}

// Stop ends every session and the server, and waits until it has gone.
func (p *Server) Stop() {
	if p.cmd != nil {
		if p.cmd.Process.Signal(os.Interrupt) != nil {
			_ = p.cmd.Process.Kill()
		}
		_ = p.cmd.Wait()
		p.cmd = nil
	}
}

// Pid returns the id of the process that the others are children of.
func (p *Server) Pid() int {
	return p.cmd.Process.Pid
}

// NewDatabase returns the URL of one more, which is empty.
func (p *Server) NewDatabase() string {
	p.t.Helper()
	p.databases++
	name := fmt.Sprint("test", p.databases)
	if err := Execute(p.urlOf("postgres"), "CREATE DATABASE "+name); err != nil {
		p.t.Fatal(err)
	}
	return p.urlOf(name)
}

func (p *Server) urlOf(database string) string {
	return "postgres://test@" + p.Addr + "/" + database + "?sslmode=disable"
}

// Execute runs SQL in a PostgreSQL database.
func Execute(url, text string) error {
	db, err := sql.Open("pgx", url)
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.Exec(text)
	return err
}
