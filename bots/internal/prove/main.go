// Command prove writes the proofs that the bots play from. From the root of the
// repository:
//
//	go run ./bots/internal/prove
//
// Given names such as 8x8-5.blocking, it tries those instead. A proof is written
// only once the checker has passed it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/bots/internal/checker"
	"github.com/tictactoe/tictactoe/bots/internal/proof"
	"github.com/tictactoe/tictactoe/bots/internal/prover"
	"github.com/tictactoe/tictactoe/internal/atomicfile"
	"github.com/tictactoe/tictactoe/rules"
)

// ties are the defences to write. Those that a larger one also serves are small
// and quick to load, and leave the bot more free moves.
const ties = `3x3-3.tie 5x5-4.tie 4x7-4.tie 4x8-4.tie
	4x4-4.blocking 4x6-4.blocking
	6x6-5.blocking 7x7-5.blocking 5x10-5.blocking 6x9-5.blocking 7x8-5.blocking
	8x8-6.blocking 9x9-6.blocking 10x10-6.blocking
	10x10-7.blocking 10x10-8.blocking 10x10-9.blocking 10x10-10.blocking`

func main() {
	out := flag.String("out", "bots/internal/proof/files", "the folder to write to")
	limit := flag.Duration("limit", 10*time.Minute, "the most time to search for each proof")
	flag.Parse()
	names := flag.Args()
	if len(names) == 0 {
		names = append(wins(), strings.Fields(ties)...)
	}
	exitCode := 0
	for _, name := range names {
		if err := prove(name, *out, *limit); err != nil {
			fmt.Fprintf(os.Stderr, "%s: %v\n", name, err)
			exitCode = 1
		}
	}
	os.Exit(exitCode)
}

// wins are the books to write: lines of 3 past 3×3, and of 4 from 5×6 and 4×9.
func wins() (names []string) {
	for _, v := range rules.Variants() {
		if v.Width <= v.Height && (v.LineLength == 3 && v.Height > 3 || v.LineLength == 4 && v.Width >= 5 && v.Height >= 6) {
			names = append(names, strings.TrimSuffix(proof.FileName(v, proof.Win), ".gz"))
		}
	}
	return append(names, "4x9-4.win", "4x10-4.win")
}

func prove(name, folder string, limit time.Duration) error {
	var v rules.Variant
	var kind proof.Kind
	if _, err := fmt.Sscanf(name, "%dx%d-%d.%s", &v.Width, &v.Height, &v.LineLength, &kind); err != nil {
		return errors.New("a name is like 8x8-5.blocking, 4x8-4.tie or 5x6-4.win")
	}
	if err := v.Validate(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	began := time.Now()
	file, positions, err := search(ctx, v, kind)
	effort := fmt.Sprintf("%d positions in %v", positions, time.Since(began).Round(time.Millisecond))
	if err != nil {
		return fmt.Errorf("%w, after %s", err, effort)
	}

	if err := checker.Check(proof.New(v, kind, len(file), func() ([]byte, error) { return file, nil }), v); err != nil {
		return fmt.Errorf("the checker refuses it: %w", err)
	}
	fmt.Printf("%s: %d bytes, from %s\n", name, len(file), effort)
	return atomicfile.WriteFile(filepath.Join(folder, proof.FileName(v, kind)), file, 0o644)
}

func search(ctx context.Context, v rules.Variant, kind proof.Kind) (file []byte, positions int, err error) {
	switch kind {
	case proof.Win:
		var book *proof.Book
		book, positions = prover.Win(ctx, v)
		if book != nil {
			return book.Encode(), positions, nil
		}
	case proof.Tie, proof.Blocking:
		var defence *proof.Defence
		defence, positions = prover.Tie(ctx, v, kind == proof.Tie)
		if defence != nil {
			return defence.Encode(), positions, nil
		}
	default:
		return nil, 0, fmt.Errorf("the kind must be win, tie or blocking, not %q", kind)
	}
	return nil, positions, errors.New("no proof was found")
}
