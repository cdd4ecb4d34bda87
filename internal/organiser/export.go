package organiser

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/tictactoe/tictactoe/internal/tournament"
)

// Export saves a tournament's games and standings in a folder that exists.
func Export(ctx context.Context, venue Venue, id, folder string) error {
	for _, name := range tournament.Exports {
		file, err := os.Create(filepath.Join(folder, name))
		if err == nil {
			err = errors.Join(venue.Download(ctx, "/v1/tournaments/"+url.PathEscape(id)+"/"+name, file), file.Close())
		}
		if err != nil {
			return fmt.Errorf("cannot export %s: %w", name, err)
		}
	}
	return nil
}
