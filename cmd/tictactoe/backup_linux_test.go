package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/store"
)

// openFolder returns a folder that every user can reach and write to.
func openFolder(t *testing.T) string {
	t.Helper()
	folder, err := os.MkdirTemp("", "tictactoe-backup-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = errors.Join(os.Chmod(folder, 0o700), os.RemoveAll(folder)) })
	if err := os.Chmod(folder, 0o777); err != nil {
		t.Fatal(err)
	}
	return folder
}

func copyWithMode(t *testing.T, from, to string, mode os.FileMode) {
	t.Helper()
	data, err := os.ReadFile(from)
	if err == nil {
		err = errors.Join(os.WriteFile(to, data, mode), os.Chmod(to, mode))
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestABackupFromAReadOnlyFolderIsWholeOrFails(t *testing.T) {
	t.Parallel()
	stopped, crashed := testbed.Start(t), testbed.Start(t)
	tokens := map[*testbed.Server]string{}
	for _, server := range []*testbed.Server{stopped, crashed} {
		tokens[server] = testbed.Visit(t, server.URL).Person("North").Token
	}
	stopped.Terminate()
	crashed.Kill()

	// Root ignores modes, so the command runs as another user, who must reach the program.
	program := filepath.Join(openFolder(t), "tictactoe")
	output, err := exec.Command("install", "-m", "755", testbed.Binary(t), program).CombinedOutput()
	if err != nil {
		t.Fatalf("%s%v", output, err)
	}
	var user *syscall.Credential
	if os.Geteuid() == 0 {
		user = &syscall.Credential{Uid: 65534, Gid: 65534}
	}

	for name, c := range map[string]struct {
		server  *testbed.Server
		modes   map[string]os.FileMode // by suffix
		failure string
	}{
		"stopped":             {stopped, map[string]os.FileMode{"": 0o444}, ""},
		"crashed":             {crashed, map[string]os.FileMode{"": 0o444, "-wal": 0o444, "-shm": 0o444}, ""},
		"crashed, no -shm":    {crashed, map[string]os.FileMode{"": 0o444, "-wal": 0o444}, ""},
		"the -wal is private": {crashed, map[string]os.FileMode{"": 0o444, "-wal": 0}, "t.db-wal: permission denied"},
	} {
		t.Run(name, func(t *testing.T) {
			from, to := filepath.Join(openFolder(t), "t.db"), filepath.Join(openFolder(t), "copy.db")
			for suffix, mode := range c.modes {
				copyWithMode(t, c.server.DB+suffix, from+suffix, mode)
			}
			if err := os.Chmod(filepath.Dir(from), 0o555); err != nil {
				t.Fatal(err)
			}
			cmd := exec.Command(program, "backup", "--db", from, to)
			cmd.Dir, cmd.SysProcAttr = "/", &syscall.SysProcAttr{Credential: user}
			output, err := cmd.CombinedOutput()
			made, _ := os.ReadDir(filepath.Dir(to))
			if c.failure != "" {
				if err == nil || !strings.Contains(string(output), c.failure) || len(made) != 0 {
					t.Errorf("it made %v and said %s", made, output)
				}
				return
			}
			if err != nil || len(made) != 1 {
				t.Fatalf("it made %v and said %s%v", made, output, err)
			}
			err = store.OpenShared(t.Context(), to, func(s *store.Store) error {
				_, err := s.PlayerByToken(t.Context(), tokens[c.server])
				return err
			})
			if err != nil {
				t.Errorf("the copy lacks the player: %v", err)
			}
		})
	}
}
