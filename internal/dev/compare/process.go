//go:build linux

package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const startLimit = time.Minute

// process is a running server.
type process struct {
	*exec.Cmd
	url, metricsURL string
}

// start runs a server on one core, and waits until it says where it listens.
func start(ctx context.Context, core int, log *os.File, command []string, withMetrics bool) (*process, error) {
	p := &process{Cmd: exec.CommandContext(ctx, "taskset", append([]string{"-c", strconv.Itoa(core)}, command...)...)}
	p.Env, p.Stderr = append(os.Environ(), "NODE_ENV=production"), log
	p.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	out, err := p.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := p.Start(); err != nil {
		return nil, err
	}
	defer time.AfterFunc(startLimit, func() { _ = p.Process.Kill() }).Stop()
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if url, ok := strings.CutPrefix(lines.Text(), "listening on "); ok {
			p.url = url
		}
		if url, ok := strings.CutPrefix(lines.Text(), "metrics on "); ok {
			p.metricsURL = strings.TrimSuffix(url, "/metrics")
		}
		if p.url != "" && (p.metricsURL != "" || !withMetrics) {
			return p, nil
		}
	}
	return nil, fmt.Errorf("it did not start: %w", p.Wait())
}

func (p *process) stop() {
	_ = p.Process.Kill() // it may have ended already
	_ = p.Wait()
}

// cpuTime returns what all the threads of a process have used, in the kernel too.
// /proc gives the same only to the nearest 10 ms.
func cpuTime(pid int) (time.Duration, error) {
	var used unix.Timespec
	err := unix.ClockGettime(int32(^pid<<3|2), &used) // the clock that clock_getcpuclockid(3) gives
	return time.Duration(used.Nano()), err
}

func residentMiB(pid int) (float64, error) {
	kib, err := strconv.ParseFloat(strings.TrimSuffix(procField(fmt.Sprint(pid, "/status"), "VmRSS"), " kB"), 64)
	return kib / 1024, err
}

// procField returns the first value of that name in a file of /proc, or "".
func procField(file, name string) string {
	text, _ := os.ReadFile("/proc/" + file)
	if match := regexp.MustCompile(`(?m)^` + name + `\s*:\s*(.*)$`).FindSubmatch(text); match != nil {
		return string(match[1])
	}
	return ""
}
