package match

import (
	"fmt"
	"strings"
	"testing"
)

// onHardware spells a table with one run on each hardware; the first measures 1, the next 2, and so on.
func onHardware(labels ...string) map[string]string {
	table := "date,model,config,hardware,latency_ms\n"
	for i, label := range labels {
		table += fmt.Sprintf("2026-06-%02d,m,c,%s,%d\n", i+1, label, i+1)
	}
	return map[string]string{"runs.csv": table}
}

func TestRunsThatNameNoHardware(t *testing.T) {
	const (
		flat   = `{"m": {"c": {"latency_ms": 9}}}`
		onH100 = `{"m": {"c": {"H100": {"latency_ms": 9}}}}`
		onA100 = `{"m": {"c": {"A100": {"latency_ms": 9}}}}`
	)
	for name, c := range map[string]struct {
		baselines string
		hardware  []string
		want      string
	}{
		"feed a flat number":            {flat, []string{"", ""}, "/m/c/latency_ms [1 2]"},
		"are not pooled with others":    {flat, []string{"", "A100"}, "/m/c/latency_ms [2]"},
		"feed a bucket called H100":     {onH100, []string{"", ""}, "/m/c/H100/latency_ms [1 2]"},
		"are unknown beside H100":       {flat, []string{"", "H100"}, "/m/c/latency_ms [2]"},
		"make no bucket of their own":   {onH100, []string{"unknown", "H100"}, "/m/c/H100/latency_ms [2]"},
		"are not H100 if unknown":       {onH100, []string{"unknown", "_na_"}, "/m/c/H100/latency_ms []"},
		"never bring H100 to a project": {onA100, []string{""}, "/m/c/A100/latency_ms []; /m/c/latency_ms [1]"},
	} {
		var got []string
		for _, row := range planOf(t, c.baselines, onHardware(c.hardware...)).Models[0].WithAddable() {
			got = append(got, fmt.Sprint(row.Pointer, " ", row.Series().Values))
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("they should %s: got %q, want %s", name, got, c.want)
		}
	}
}

func TestALayoutsAliasesHoldForAnyFile(t *testing.T) {
	r := planOf(t, `{"m": {"c": {"A2": {"latency_ms": 9}}}}`, onHardware("910b", "A2"))
	if got, want := fmt.Sprint(r.Rows()[0].Series().Values), "[1 2]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAFlatNumberNeverGoesToAHardwareForItsName(t *testing.T) {
	for name, c := range map[string]struct {
		joinsOn int
		want    string
	}{"that joined later": {10, "100"}, "that always ran beside another": {1, ""}} {
		table := "date,model,config,hardware,latency_ms\n"
		for day := 1; day <= 20; day++ {
			table += fmt.Sprintf("2026-06-%02d,m,c,A100,100\n", day)
			if day >= c.joinsOn {
				table += fmt.Sprintf("2026-06-%02d,m,c,H100,60\n", day)
			}
		}
		row := planOf(t, `{"m": {"c": {"latency_ms": 103}}}`, map[string]string{"runs.csv": table}).Rows()[0]
		if row.Mean.String() != c.want {
			t.Errorf("with an H100 %s, the mean is %q, want %q", name, row.Mean, c.want)
		}
	}
}
