package organiser

import (
	"fmt"
	"io"
	"slices"

	"github.com/schollz/progressbar/v3"

	"github.com/tictactoe/tictactoe/internal/cli/console"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// progress is a bar on a terminal, and elsewhere a line for each tenth. Errors
// in drawing the bar are ignored.
type progress struct {
	out    io.Writer
	bar    *progressbar.ProgressBar // nil if out is not a terminal
	tenth  int
	absent []string // as last said
}

func newProgress(out io.Writer, report tournament.Report) *progress {
	p := &progress{out: out, tenth: -1}
	if console.IsTerminal(out) {
		p.bar = progressbar.NewOptions(max(1, report.Planned), progressbar.OptionSetWriter(out), progressbar.OptionShowCount(),
			progressbar.OptionSetWidth(24), progressbar.OptionClearOnFinish(), progressbar.OptionSetRenderBlankState(true))
	}
	p.show(report)
	return p
}

func (p *progress) show(report tournament.Report) {
	if absent := slices.Sorted(slices.Values(report.Absentees())); !slices.Equal(absent, p.absent) {
		p.absent = absent
		if len(absent) > 0 {
			p.say(absenceOf(absent))
		}
	}
	note := ""
	switch {
	case report.SPRT != nil:
		note = fmt.Sprintf("LLR %+.2f", report.SPRT.LLR)
	case report.Rounds > 1:
		note = fmt.Sprintf("round %d of %d", report.Round, report.Rounds)
	}
	if p.bar != nil {
		p.bar.ChangeMax(max(1, report.Planned))
		p.bar.Describe(note)
		_ = p.bar.Set(report.Games)
		return
	}
	if tenth := 10 * report.Games / max(1, report.Planned); tenth > p.tenth {
		p.tenth = tenth
		if note != "" {
			note = ", " + note
		}
		fmt.Fprintf(p.out, "%d of %d games%s\n", report.Games, report.Planned, note)
	}
}

func (p *progress) say(line string) {
	p.finish()
	fmt.Fprintln(p.out, console.StripControls(line))
}

func (p *progress) finish() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
