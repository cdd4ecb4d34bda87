package organiser

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/tictactoe/tictactoe/internal/atomicfile"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// maxPSQBytes is far more than a game on the largest board takes.
const maxPSQBytes = 64 << 10

// draftPSQ unpacks an archive of .psq files into drafts, which the caller must discard even
// after an error. It passes over those that the folder already has.
func (e exporter) draftPSQ(path string) (drafts []*atomicfile.Draft, err error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	for _, file := range archive.File {
		if !tournament.PSQName.MatchString(file.Name) || file.UncompressedSize64 > maxPSQBytes {
			return drafts, fmt.Errorf("it holds %.80q, which is not a game", file.Name)
		}
		text, err := fs.ReadFile(archive, file.Name) // it fails past the size that the archive gives
		if err != nil {
			return drafts, err
		}
		if old, err := os.ReadFile(e.path(file.Name)); err == nil && slices.Equal(old, text) {
			continue
		}
		draft, err := atomicfile.NewDraft(e.path(file.Name), 0o666)
		if err != nil {
			return drafts, err
		}
		drafts = append(drafts, draft)
		_, err = draft.Write(text)
		if err := cmp.Or(err, draft.Close()); err != nil {
			return drafts, err
		}
	}
	return drafts, nil
}

// psqFiles returns the names in the folder that an export could have written.
func (e exporter) psqFiles() (names []string) {
	entries, _ := os.ReadDir(e.folder) // writing reports any trouble with the folder
	for _, entry := range entries {
		if tournament.PSQName.MatchString(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}
