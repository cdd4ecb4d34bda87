package organiser

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Option is an INFO line for one engine.
type Option struct {
	Entrant, Key, Value string
}

var optionForm = regexp.MustCompile(`^([^:=]+):(\w[\w.-]{0,63})=([^\p{Cc}]{1,500})$`)

// managedKeys are the INFO keys that the manager sends, and where each comes from.
var managedKeys = map[string]string{
	"timeout_turn": "--think", "timeout_match": "--clock", "time_left": "--clock", "max_node": "--nodes", "rule": "the server's rules",
}

// UnmarshalText reads NAME:KEY=VALUE.
func (o *Option) UnmarshalText(text []byte) error {
	parts := optionForm.FindStringSubmatch(string(text))
	if parts == nil {
		return fmt.Errorf("%.80q is not NAME:KEY=VALUE, such as mine:max_memory=350000000, with a value of at most 500 characters", text)
	}
	if source := managedKeys[strings.ToLower(parts[2])]; source != "" {
		return fmt.Errorf("%s is set by %s", parts[2], source)
	}
	*o = Option{parts[1], parts[2], parts[3]}
	return nil
}

// optionsOf returns an engine's options by key. Of two with one key, the later holds.
func optionsOf(entrant string, all []Option) map[string]string {
	own := map[string]string{}
	for _, o := range all {
		if o.Entrant == entrant {
			own[o.Key] = o.Value
		}
	}
	return own
}

func (p Plan) checkOptions() error {
	for _, o := range p.Options {
		if !slices.ContainsFunc(p.Entrants, func(e Entrant) bool { return e.Name == o.Entrant && e.Command != nil }) {
			return fmt.Errorf("--option: %q is not one of the engines that this command runs", o.Entrant)
		}
	}
	return nil
}
