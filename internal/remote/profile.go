package remote

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
)

// Profile is what is kept, on this machine, of one player on one server.
type Profile struct {
	Token string `json:"token"`

	// The last game that was started, and the command that asked for it.
	Game    string `json:"game,omitempty"`
	Request string `json:"request,omitempty"`

	path string
}

// LoadProfile returns the profile for a server, which is empty the first time.
func LoadProfile(a Address) (*Profile, error) {
	folder, err := os.UserConfigDir()
	if err != nil {
		return nil, fmt.Errorf("there is nowhere to keep your token: %w", err)
	}
	p := &Profile{path: filepath.Join(folder, "tictactoe", url.QueryEscape(a.Server)+".json")}
	data, err := os.ReadFile(p.path)
	if errors.Is(err, fs.ErrNotExist) {
		return p, nil
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read your token: %w", err)
	}
	if err := json.Unmarshal(data, p); err != nil {
		return nil, fmt.Errorf("%s is damaged (%w); delete it to start as a new player", p.path, err)
	}
	return p, nil
}

// Save writes the profile whole or not at all, readable only by its user.
func (p *Profile) Save() (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot keep your token: %w", err)
		}
	}()
	if err := os.MkdirAll(filepath.Dir(p.path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(p.path), "saving-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(json.NewEncoder(file).Encode(p), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), p.path)
}
