package transfer

import (
	"context"
	"errors"
	"fmt"
)

// verify reads a table from both databases, and compares every value.
func (t transfer) verify(ctx context.Context, table table) error {
	originals, err := t.source.QueryContext(ctx, table.selectAll(false))
	if err != nil {
		return err
	}
	defer originals.Close()
	copies, err := t.target.Query(ctx, table.selectAll(true))
	if err != nil {
		return err
	}
	defer copies.Close()

	for row := 1; ; row++ {
		inSource, inTarget := originals.Next(), copies.Next()
		err := errors.Join(originals.Err(), copies.Err())
		switch {
		case err != nil, !inSource && !inTarget:
			return err
		case inSource != inTarget:
			return fmt.Errorf("only one of the databases has a row %d", row)
		}
		want, wantErr := scanValues(originals, len(table.columns))
		got, gotErr := copies.Values()
		if err := errors.Join(wantErr, gotErr); err != nil {
			return err
		}
		for i, c := range table.columns {
			if plainValue(got[i]) != plainValue(want[i]) {
				return fmt.Errorf("row %d differs in %s", row, c.name)
			}
		}
	}
}

// plainValue returns a value as SQLite would hold it, in a form that == compares.
func plainValue(value any) any {
	type blob string
	switch value := value.(type) {
	case bool:
		if value {
			return int64(1)
		}
		return int64(0)
	case int32:
		return int64(value)
	case []byte:
		return blob(value)
	}
	return value
}
