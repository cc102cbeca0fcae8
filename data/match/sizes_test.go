package match

import (
	"strings"
	"testing"
)

func TestAChangeOfASizesUnitKeepsTheSeries(t *testing.T) {
	const header = "date,model,config,metric,value\n"
	for _, c := range []struct{ baselines, lines, want string }{
		{`"KB": null`, "2026-06-01,m,c,KB,900\n2026-06-02,m,c,MB,1.8\n", "[900 1800]"},
		{`"heap_mb": null`, "2026-06-01,m,c,heap_kb,900\n2026-06-02,m,c,heap_mb,1.8\n", "[0.9 1.8]"},
		{`"MB/s": null`, "2026-06-01,m,c,GB/s,1.5\n", "[1500]"},
		{`"heap_mb": null`, "2026-06-01,m,c,heap_kb,7\n2026-06-01,m,c,heap_mb,2\n", "[2]"},
		{`"heap_mb": null`, "2026-06-01,m,c,stack_kb,7\n2026-06-02,m,c,heap_mb,2\n", "[2]"},
	} {
		got := evidence(planOf(t, `{"m": {"c": {`+c.baselines+`}}}`, map[string]string{"a.csv": header + c.lines}))
		if !strings.Contains(got, c.want) {
			t.Errorf("%q gives %s, want %s", c.lines, got, c.want)
		}
	}
}
