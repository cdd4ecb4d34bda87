package remote

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxSavedGames is as many unfinished games as a server lets a player have.
const maxSavedGames = 100

// SaveGame records the game that a request began, and drops the oldest records past
// the limit. Each is a file, so two processes never undo each other's.
func (p *Player) SaveGame(request, game string) error {
	if err := ReplaceFile(p.gamePath(request), game); err != nil {
		return err
	}
	files := p.gameFiles()
	for _, old := range files[min(maxSavedGames, len(files)):] {
		_ = os.Remove(old) // the next SaveGame tries again
	}
	return nil
}

// SavedGame returns the game that a request last began, or "".
func (p *Player) SavedGame(request string) string {
	return readGameID(p.gamePath(request))
}

// ForgetGame drops the records of a game.
func (p *Player) ForgetGame(game string) {
	for _, file := range p.gameFiles() {
		if readGameID(file) == game {
			_ = os.Remove(file) // at worst, its result is shown again
		}
	}
}

func (p *Player) gamePath(request string) string {
	return filepath.Join(p.folder, "game-"+digest(request))
}

// gameFiles returns the paths of the records, newest first.
func (p *Player) gameFiles() (paths []string) {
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

func readGameID(path string) (game string) {
	data, _ := os.ReadFile(path)
	return string(data)
}
