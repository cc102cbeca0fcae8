package table

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

func TestOneTableInEachFormat(t *testing.T) {
	sample := Table{Rows: []Row{
		{Text("Name", "=a|b"), Text("Unused", ""), Number("Gap", "-1.5")},
		{Text("Name", "模型\x1b"), Text("Unused", ""), Number("Gap", "2")},
	}}
	for want, got := range map[string]string{
		"  Name    Gap\n  =a|b   -1.5\n  模型\ufffd     2\n":                      Terminal(100, sample),
		"| Name | Gap |\n| --- | ---: |\n| =a\\|b | -1.5 |\n| 模型\ufffd | 2 |\n": Markdown(sample),
	} {
		if got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

type sampleLine struct{ group, name, value, note string }

func sampleTable(lines ...sampleLine) string {
	return Terminal(100, Of("", lines, func(l sampleLine) Row {
		return Row{Group("Config", l.group), Text("Name", l.name), Decimal("Value", l.value), Note("Note", l.note)}
	}))
}

func TestRowsAreGroupedAndSayWhatTheyShareOnce(t *testing.T) {
	got := sampleTable(
		sampleLine{"c=1", "a", "7,380", "late"},
		sampleLine{"c=2", "a", "0.4317", "odd"},
		sampleLine{"c=1", "b", "45.53", "late"},
		sampleLine{"c=2", "b", "", ""})
	want := strings.Join([]string{
		"    Name       Value",
		"  c=1  (late)",
		"    a     7,380",
		"    b        45.53",
		"  c=2",
		"    a         0.4317  odd",
		"    b",
	}, "\n") + "\n"
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestWhatIsTooLongMovesDownAndIsNeverCut(t *testing.T) {
	name, link := strings.Repeat("n", 95), "https://example.com/"+strings.Repeat("a-", 30)
	got := sampleTable(sampleLine{"", name, "12345.678", strings.Repeat("word ", 30) + link})
	for line := range strings.SplitSeq(got, "\n") {
		if ansi.StringWidth(line) > 100 {
			t.Errorf("%d columns: %s", ansi.StringWidth(line), line)
		}
	}
	for part, want := range map[string]int{name: 1, link: 1, "12345.678": 1, "word": 30} {
		if strings.Count(got, part) != want {
			t.Errorf("want %q %d times in:\n%s", part, want, got)
		}
	}
}

func TestColumnsWithoutRoomJoinTheNotes(t *testing.T) {
	row := Row{Text("Name", "latency"), Optional("Trend", "▁▁▁▀▀"), Number("Mean", "1,234"), Text("ID", "0123456789ab")}
	for width, want := range map[int]string{
		37: "  Name     Trend   Mean  ID\n  latency  ▁▁▁▀▀  1,234  0123456789ab\n",
		30: "  Name     Mean ID\n  latency 1,234 0123456789ab\n",
		24: "  Name     Mean\n  latency 1,234\n    ↳ ID 0123456789ab\n",
	} {
		if got := Terminal(width, Table{Rows: []Row{row}}); got != want {
			t.Errorf("in %d columns, got\n%swant\n%s", width, got, want)
		}
	}
}
