package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expectOnly checks a file's content, and that it is alone in its folder.
func expectOnly(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	check(t, err)
	entries, err := os.ReadDir(filepath.Dir(path))
	check(t, err)
	if string(got) != want || len(entries) != 1 {
		t.Errorf("the file has %q, want %q; its folder has %v", got, want, entries)
	}
}

func TestADraftChangesAnOldFileOnlyByReplace(t *testing.T) {
	for name, c := range map[string]struct {
		finish  func(*Draft) error
		want    string
		wantErr error
	}{
		"Close":   {(*Draft).Close, "old", nil},
		"Create":  {(*Draft).Create, "old", fs.ErrExist},
		"Replace": {(*Draft).Replace, "new", nil},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "file")
			draft, err := NewDraft(path, 0o600)
			check(t, err)
			check(t, os.WriteFile(path, []byte("old"), 0o600))
			_, err = draft.WriteString("new")
			check(t, err)
			if err := c.finish(draft); !errors.Is(err, c.wantErr) {
				t.Errorf("got %v, want %v", err, c.wantErr)
			}
			draft.Discard()
			expectOnly(t, path, c.want)
		})
	}
}

func TestCreateMakesAFileInNewFolders(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a", "b", "file")
	check(t, MkdirAll(filepath.Dir(path), 0o700))
	draft, err := NewDraft(path, 0o600)
	check(t, err)
	_, err = draft.WriteString("new")
	check(t, errors.Join(err, draft.Create()))
	draft.Discard()
	expectOnly(t, path, "new")
}

func TestADraftThatFailedToSyncIsNeverUsed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	check(t, WriteFile(path, []byte("old"), 0o600))
	draft, err := NewDraft(path, 0o600)
	check(t, err)
	check(t, draft.File.Close())
	if draft.Close() == nil || draft.Replace() == nil {
		t.Error("the failure was not reported both times")
	}
	draft.Discard()
	expectOnly(t, path, "old")
}

func TestAPrivateFileStaysPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such modes")
	}
	path := filepath.Join(t.TempDir(), "file")
	check(t, WriteFile(path, []byte("old"), 0o600))
	check(t, WriteFile(path, []byte("new"), 0o666))
	expectOnly(t, path, "new")
	file, err := os.Stat(path)
	check(t, err)
	if file.Mode() != 0o600 {
		t.Errorf("its mode is %v", file.Mode())
	}
}
