package powercut

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

const databaseName = "test.db"

// world is the disk at one moment, and what clients have been told by then.
type world struct {
	disk
	promises
}

// emptyWorld has the empty file that the store creates and syncs without SQLite.
func emptyWorld() world {
	empty := disk{files: map[string]*file{databaseName: {}}}
	return world{empty.after(noLoss), promises{map[string]picture{}, map[string]string{}}}
}

func (w world) clone() world {
	return world{w.disk.clone(), promises{maps.Clone(w.games), maps.Clone(w.tokens)}}
}

// event is a change to the disk, or something that a client was told.
type event interface {
	apply(*world)
}

// phase is what the server was doing. The cuts are shared equally between the phases.
type phase string

const (
	starting      phase = "a start"
	playing       phase = "play"
	late          phase = "late play"
	rating        phase = "a rated result"
	checkpointing phase = "a checkpoint"
	idling        phase = "a quiet spell"
	stopping      phase = "a stop"
	recovering    phase = "the recovery from a cut"
)

// synchronous is a value for SQLite's pragma of that name.
type synchronous string

const (
	asTheStoreSets synchronous = ""
	off            synchronous = "0"
	normal         synchronous = "1"
)

// recorder puts all events in one order. Its fields may be read once it has stopped.
type recorder struct {
	folder      string
	start       world // is never changed
	synchronous synchronous
	syncTime    time.Duration

	mu      sync.Mutex
	phase   phase
	events  []event
	moments map[phase][]int // the indexes of the disk's events
}

// record puts a world's files in a new folder, and records what SQLite does there until stop.
func record(start world) *recorder {
	layerSetUp.Do(installLayer)
	folder := must(filepath.EvalSymlinks(must(os.MkdirTemp("", "tictactoe-powercut-"))))
	start.writeTo(folder)
	r := &recorder{folder: folder, start: start, phase: starting, moments: map[phase][]int{}}
	recorders.Store(folder, r)
	return r
}

func (r *recorder) database() string {
	return filepath.Join(r.folder, databaseName)
}

func (r *recorder) stop() {
	recorders.Delete(r.folder)
	must(0, os.RemoveAll(r.folder))
}

func (r *recorder) enter(p phase) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.phase = p
}

// add records an event of the disk.
func (r *recorder) add(e event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	p := r.phase
	if w, ok := e.(written); ok && w.name == databaseName || e == (synced{databaseName}) {
		p = checkpointing
	}
	r.moments[p] = append(r.moments[p], len(r.events))
	r.events = append(r.events, e)
}

// sync first waits. In fake time, clients then hear all that was sent ahead of it.
func (r *recorder) sync(name string) {
	time.Sleep(r.syncTime)
	r.add(synced{name})
}

func (r *recorder) told(e event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.events = append(r.events, e)
}

// replay calls visit with the world just before each of the moments, which must be in order.
func (r *recorder) replay(moments []int, visit func(nth int, w world)) {
	w, done := r.start.clone(), 0
	for nth, moment := range moments {
		for ; done < moment; done++ {
			r.events[done].apply(&w)
		}
		visit(nth, w)
	}
}

func (r *recorder) worldAt(moment int) (found world) {
	r.replay([]int{moment}, func(_ int, w world) { found = w })
	return found
}

// checkComplete fails if the folder has data that did not pass through the file layer.
func (r *recorder) checkComplete(t *testing.T) {
	w := r.worldAt(len(r.events))
	for _, entry := range must(os.ReadDir(r.folder)) {
		name := entry.Name()
		if strings.HasSuffix(name, ".lock") || strings.HasSuffix(name, "-shm") { // neither outlives its process
			continue
		}
		if f := w.files[name]; f == nil || !bytes.Equal(f.content(), must(os.ReadFile(filepath.Join(r.folder, name)))) {
			t.Fatalf("%s is not as it was recorded", name)
		}
	}
}
