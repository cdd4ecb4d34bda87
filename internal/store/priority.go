package store

import (
	"context"
	"runtime"
)

type lowPriorityKey struct{}

// LowPriority marks the reads made with a context as ones that no player waits
// for. Together they use at most half of the connections.
func LowPriority(ctx context.Context) context.Context {
	return context.WithValue(ctx, lowPriorityKey{}, true)
}

// admitRead makes a low-priority read wait its turn. The caller must call release
// unless there is an error.
func (s *Store) admitRead(ctx context.Context) (release func(), err error) {
	if ctx.Value(lowPriorityKey{}) == nil {
		return func() {}, nil
	}
	s.lowPriorityOnce.Do(func() {
		size := s.readers.db.Stats().MaxOpenConnections / 2
		if !s.postgres { // SQLite reads on our own cores, of which one is left for moves
			size = min(size, runtime.GOMAXPROCS(0)-1)
		}
		s.lowPriority = make(chan struct{}, max(1, size))
	})
	select {
	case s.lowPriority <- struct{}{}:
		return func() { <-s.lowPriority }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
