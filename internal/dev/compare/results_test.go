//go:build linux

package main

import "testing"

func TestTheTableHasMediansAndVerdicts(t *testing.T) {
	measured := results{
		{"big", ours}:     {{mib: 90}, {mib: 10}, {mib: 20}},
		{"big", colyseus}: {{mib: 30}, {mib: 50}},
		{"small", ours}:   {{mib: 16}},
	}
	for want, target := range map[string]target{
		"2.00× better than colyseus (at least 2×: met)":        {server: colyseus, better: 2},
		"2.00× better than colyseus (at least 3×: **missed**)": {server: colyseus, better: 3},
		"0.50× colyseus (at most 0.65×: met)":                  {server: colyseus, within: 0.65},
		"1.25× our `small` (at most 1.2×: **missed**)":         {scenario: "small", within: 1.2},
		"not compared with relay":                              {server: relay, better: 1},
	} {
		big := scenario{name: "big", rows: []row{{title: "MiB", figure: sample.memory}}}
		big.rows[0].targets = append(big.rows[0].targets, target)
		got := measured.table([]scenario{big}, []string{colyseus, relay, ours})
		want = "| | colyseus | relay | ours | Our targets |\n| --- | --- | --- | --- | --- |\n| MiB | 40 |  | 20 | " + want + " |\n"
		if got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}
