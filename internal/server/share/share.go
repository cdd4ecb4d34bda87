// Package share lets callers who want the same value share the work of building it.
package share

import (
	"container/list"
	"context"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/wait"
)

const (
	// maxBytes bounds the values that one Cache keeps. The oldest go first.
	maxBytes      = 8 << 20
	entryOverhead = 512

	// A key that several callers want pauses between builds for pauseFactor times as
	// long as a build takes, so that it uses a tenth of a core however many ask.
	pauseFactor = 9
	maxPause    = 250 * time.Millisecond
)

// Key says which value a caller wants. A value whose build began after the call
// is always returned. So is an earlier one, if it has this Version and is younger
// than MaxAge. So with no MaxAge a caller sees every change made before it asked.
type Key struct {
	Name    string
	Version int64
	MaxAge  time.Duration
}

// Value is what a Cache holds. Those who get one must not change it.
type Value interface {
	Size() int // in bytes, roughly
}

// Cache builds each key's value for one caller at a time, and hands it to the rest.
// The zero Cache is ready to use. It starts no goroutine.
type Cache[V Value] struct {
	mu      sync.Mutex
	entries map[string]*entry[V]
	idle    list.List // of the entries with no callers, the longest idle first
	bytes   int       // of the idle entries
	calls   uint64
}

// entry is guarded by the lock of its cache.
type entry[V Value] struct {
	name     string
	building chan struct{} // holds a token while a caller builds
	callers  int
	idle     *list.Element
	size     int

	last        *result[V]
	pausedUntil time.Time
}

type result[V Value] struct {
	value    V
	err      error
	key      Key
	began    time.Time
	lastCall uint64 // the number of the last call before the build began
}

// Get returns the key's value, and calls build if none is fresh enough.
// An error is shared only with those who were waiting when its build began.
func (c *Cache[V]) Get(ctx context.Context, key Key, build func() (V, error)) (value V, err error) {
	e, call := c.enter(key.Name)
	defer c.leave(e)
	if r := c.usable(e, key, call); r != nil {
		return r.value, r.err
	}
	select {
	case e.building <- struct{}{}:
		defer func() { <-e.building }()
	case <-ctx.Done():
		return value, ctx.Err()
	}
	if r := c.usable(e, key, call); r != nil {
		return r.value, r.err
	}
	if pause := time.Until(e.pausedUntil); pause > 0 { // only the caller that builds uses pausedUntil
		wait.Sleep(ctx, pause)
	}
	if ctx.Err() != nil {
		return value, ctx.Err()
	}

	c.mu.Lock()
	r := &result[V]{key: key, began: time.Now(), lastCall: c.calls}
	c.mu.Unlock()
	r.value, r.err = build()
	c.mu.Lock()
	defer c.mu.Unlock()
	if r.err == nil || ctx.Err() == nil { // a cancelled caller's error is not passed to the others
		e.last = r
	}
	if e.callers > 1 {
		e.pausedUntil = time.Now().Add(min(pauseFactor*time.Since(r.began), maxPause))
	}
	return r.value, r.err
}

func (c *Cache[V]) usable(e *entry[V], key Key, call uint64) *result[V] {
	c.mu.Lock()
	defer c.mu.Unlock()
	r := e.last
	if r != nil && (call <= r.lastCall || r.err == nil && r.key.Version == key.Version && time.Since(r.began) < key.MaxAge) {
		return r
	}
	return nil
}

func (c *Cache[V]) enter(name string) (e *entry[V], call uint64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil {
		c.entries = map[string]*entry[V]{}
	}
	e = c.entries[name]
	if e == nil {
		e = &entry[V]{name: name, building: make(chan struct{}, 1)}
		c.entries[name] = e
	} else if e.callers == 0 {
		c.unlist(e)
	}
	e.callers++
	c.calls++
	return e, c.calls
}

func (c *Cache[V]) leave(e *entry[V]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e.callers--
	if e.callers > 0 {
		return
	}
	e.size = entryOverhead + len(e.name)
	if e.expired() {
		e.last = nil
	} else {
		e.size += e.last.value.Size()
	}
	e.idle = c.idle.PushBack(e)
	c.bytes += e.size

	for c.idle.Len() > 0 {
		oldest := c.idle.Front().Value.(*entry[V])
		if c.bytes <= maxBytes && (!oldest.expired() || time.Now().Before(oldest.pausedUntil)) {
			return
		}
		c.unlist(oldest)
		delete(c.entries, oldest.name)
	}
}

func (c *Cache[V]) unlist(e *entry[V]) {
	c.idle.Remove(e.idle)
	c.bytes -= e.size
}

// expired reports whether no later call can use the entry's value.
func (e *entry[V]) expired() bool {
	return e.last == nil || e.last.err != nil || time.Since(e.last.began) >= e.last.key.MaxAge
}
