package remote

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxNotes is as many unfinished games as a server lets a player have.
const maxNotes = 100

// Note records the game that a request began, and drops the oldest notes past
// the limit. Each is a file, so two processes never undo each other's.
func (p *Player) Note(request, game string) error {
	if err := ReplaceFile(p.notePath(request), game); err != nil {
		return err
	}
	notes := p.notes()
	for _, old := range notes[min(maxNotes, len(notes)):] {
		_ = os.Remove(old) // the next Note tries again
	}
	return nil
}

// Noted returns the game that a request last began, or "".
func (p *Player) Noted(request string) string {
	return readNote(p.notePath(request))
}

// Forget drops the notes of a game.
func (p *Player) Forget(game string) {
	for _, note := range p.notes() {
		if readNote(note) == game {
			_ = os.Remove(note) // at worst, its result is shown again
		}
	}
}

func (p *Player) notePath(request string) string {
	return filepath.Join(p.folder, "game-"+digest(request))
}

// notes returns their paths, newest first.
func (p *Player) notes() (paths []string) {
	entries, _ := os.ReadDir(p.folder)
	var files []fs.FileInfo
	for _, entry := range entries {
		if file, err := entry.Info(); err == nil && strings.HasPrefix(file.Name(), "game-") {
			files = append(files, file)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		paths = append(paths, filepath.Join(p.folder, file.Name()))
	}
	return paths
}

func readNote(path string) (game string) {
	data, _ := os.ReadFile(path)
	return string(data)
}
