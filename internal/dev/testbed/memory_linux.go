package testbed

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"testing"
)

// PeakMB returns the most resident memory that a process has had.
func PeakMB(t testing.TB, pid int) float64 {
	t.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	found := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status)
	if found == nil {
		t.Fatalf("the process's status has no VmHWM (error: %v)", err)
	}
	kibibytes, _ := strconv.Atoi(string(found[1]))
	return float64(kibibytes) * 1024 / 1e6
}
