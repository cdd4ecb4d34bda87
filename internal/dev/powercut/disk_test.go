package powercut

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

const sectorSize = 512

// disk is a folder as a drive and the system's cache hold it.
type disk struct {
	files       map[string]*file // as programs see the folder
	syncedFiles map[string]*file // as of the folder's last sync
}

type file struct {
	synced  []byte
	pending []edit
}

// edit is a change to a file's content.
type edit interface {
	// reach returns the content with as much of the edit as has reached the drive.
	reach(content []byte, l loss) []byte
}

// The events of a disk.
type (
	created struct{ name string } // unless it exists
	deleted struct{ name string }
	written struct {
		name   string
		offset int
		data   string
	}
	truncated struct {
		name string
		size int
	}
	synced       struct{ name string }
	folderSynced struct{}
)

func (e created) apply(w *world) {
	if w.files[e.name] == nil {
		w.files[e.name] = &file{}
	}
}

func (e deleted) apply(w *world)    { delete(w.files, e.name) }
func (e written) apply(w *world)    { w.files[e.name].pending = append(w.files[e.name].pending, e) }
func (e truncated) apply(w *world)  { w.files[e.name].pending = append(w.files[e.name].pending, e) }
func (folderSynced) apply(w *world) { w.syncedFiles = maps.Clone(w.files) }

func (e synced) apply(w *world) {
	f := w.files[e.name]
	f.synced, f.pending = noLoss.edit(f.synced, f.pending), nil
}

func (e written) reach(content []byte, l loss) []byte {
	end := e.offset + len(e.data)
	if end > len(content) && l.keeps() { // a file's size is stored apart from its data
		content = resized(content, end)
	}
	for from, to := e.offset, end; from < end; from = to {
		if l.tears {
			to = min(end, (from/sectorSize+1)*sectorSize)
		}
		if l.keeps() {
			content = resized(content, max(to, len(content)))
			copy(content[from:to], e.data[from-e.offset:])
		}
	}
	return content
}

func (e truncated) reach(content []byte, l loss) []byte {
	if l.keeps() {
		return resized(content, e.size)
	}
	return content
}

func resized(content []byte, size int) []byte {
	return append(content, make([]byte, max(0, size-len(content)))...)[:size]
}

// loss decides what becomes of all that was not synced.
type loss struct {
	keeps func() bool // is asked for each write, size and name
	tears bool        // it is asked for each sector of a write
}

var noLoss = loss{keeps: func() bool { return true }}

func randomLoss(random *rand.Rand) loss {
	share := pick(random, []float64{0, 0.1, 0.5, 0.9, 0.99, 1})
	return loss{func() bool { return random.Float64() < share }, random.IntN(2) == 0}
}

func (l loss) edit(content []byte, edits []edit) []byte {
	for _, e := range edits {
		content = e.reach(content, l)
	}
	return content
}

// after returns the disk as it is found when the power is back.
func (d disk) after(l loss) disk {
	names := slices.AppendSeq(slices.Collect(maps.Keys(d.files)), maps.Keys(d.syncedFiles))
	slices.Sort(names)
	left := map[string]*file{}
	for _, name := range slices.Compact(names) {
		f := d.syncedFiles[name]
		if l.keeps() {
			f = d.files[name]
		}
		if f != nil {
			left[name] = &file{synced: l.edit(slices.Clone(f.synced), f.pending)}
		}
	}
	return disk{left, maps.Clone(left)}
}

func (d disk) clone() disk {
	copies := map[*file]*file{}
	cloneAll := func(files map[string]*file) map[string]*file {
		cloned := map[string]*file{}
		for name, f := range files {
			if copies[f] == nil {
				copies[f] = &file{slices.Clone(f.synced), slices.Clone(f.pending)}
			}
			cloned[name] = copies[f]
		}
		return cloned
	}
	return disk{cloneAll(d.files), cloneAll(d.syncedFiles)}
}

// content is what a program reads. It must not be written to.
func (f *file) content() []byte {
	if len(f.pending) == 0 {
		return f.synced
	}
	return noLoss.edit(slices.Clone(f.synced), f.pending)
}

func (d disk) writeTo(folder string) {
	for name, f := range d.files {
		must(0, os.WriteFile(filepath.Join(folder, name), f.content(), 0o600))
	}
}

func TestACutKeepsWhatWasSyncedAndAnySectorsOfTheRest(t *testing.T) {
	sectors := func(letters string) (data string) {
		for _, letter := range []byte(letters) {
			data += string(slices.Repeat([]byte{letter}, sectorSize))
		}
		return data
	}
	w := emptyWorld()
	for _, e := range []event{
		written{databaseName, 0, sectors("aa")}, synced{databaseName}, written{databaseName, sectorSize, sectors("bc")}, created{"log"},
	} {
		e.apply(&w)
	}
	found, logs, random := map[string]bool{}, map[bool]bool{}, rand.New(rand.NewPCG(1, 0))
	for range 1000 {
		left := w.after(randomLoss(random))
		found[string(left.files[databaseName].synced)], logs[left.files["log"] != nil] = true, true
	}
	possible := []string{"aa", "aa\x00", "aac", "ab", "ab\x00", "abc"}
	for _, letters := range possible {
		if !found[sectors(letters)] {
			t.Errorf("no cut left %q", letters)
		}
	}
	if len(found) != len(possible) || len(logs) != 2 {
		t.Errorf("the cuts left %d contents, and the new file's presence was %v", len(found), logs)
	}
}
