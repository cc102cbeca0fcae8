package match

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"plumbline/model"
)

// repository makes a line of commits, one at noon of each of the first days of June, and returns their hashes.
func repository(t *testing.T, count int) (dir string, hashes []string) {
	t.Helper()
	dir = t.TempDir()
	git := func(date string, arguments ...string) string {
		command := exec.Command("git", append([]string{"-C", dir}, arguments...)...)
		command.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_COMMITTER_DATE=" + date}
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		return strings.TrimSpace(string(output))
	}
	git("", "init", "-q")
	for day := 1; day <= count; day++ {
		date := fmt.Sprintf("2026-06-%02dT12:00:00Z", day)
		git(date, "-c", "user.name=T", "-c", "user.email=t@example.com", "commit", "--allow-empty", "-qm", date)
		hashes = append(hashes, git("", "rev-parse", "HEAD"))
	}
	return dir, hashes
}

// firstRow plans a project, with a request that adjust may change.
func (p project) firstRow(t *testing.T, adjust func(*Request)) *model.Row {
	t.Helper()
	request := p.request(t)
	if adjust != nil {
		adjust(&request)
	}
	documents, err := request.Documents()
	if err != nil {
		t.Fatal(err)
	}
	r, err := Plan(t.Context(), request, documents, RowsOnly)
	if err != nil {
		t.Fatal(err)
	}
	return r.Rows()[0]
}

// history spells a row's values, each late one with the day on which it stands. It checks the timeline's order too.
func history(t *testing.T, row *model.Row) string {
	t.Helper()
	timeline := model.NewTimeline([]*model.Row{row})
	var parts []string
	for i, build := range row.Series().Builds {
		if timeline.Place(build) != i {
			t.Errorf("the timeline has build %d at %d", i, timeline.Place(build))
		}
		part := fmt.Sprint(row.Series().Values[i])
		if build.IsLate() {
			part += "@" + build.Day().Short()
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

func TestALateRunTakesItsCommitsPlace(t *testing.T) {
	dir, hash := repository(t, 6)
	ran := func(day, commit int) string {
		return fmt.Sprintf("2026-06-%02dT23:00:00Z,m,c,%d,%s\n", day, commit, hash[commit-1][:9])
	}
	p := runs("commit", ran(1, 1), ran(5, 5), ran(6, 6), ran(7, 4), ran(8, 2), ran(9, 1), ran(10, 3))
	for _, c := range []struct{ repo, asOf, want string }{
		{dir, "", "1, 1@Jun 1, 2@Jun 2, 3@Jun 3, 4@Jun 4, 5, 6"},
		{dir, hash[1], "1, 2@Jun 2, 4@Jun 4, 5, 6"},
		{dir, "2026-06-06", "1, 5, 6"},
		{filepath.Join(dir, "absent"), "", "1, 1@Jun 1, 5, 6, 4, 2, 3"},
	} {
		row := p.firstRow(t, func(r *Request) { r.Repo, r.AsOf = c.repo, c.asOf })
		if got := history(t, row); got != c.want {
			t.Errorf("as of %q: got %s, want %s", c.asOf, got, c.want)
		}
	}
	row := p.firstRow(t, func(r *Request) { r.Repo, r.FirstBuild, r.LastBuild = dir, hash[1], hash[4][:7] })
	if got := fmt.Sprint(row.Series().In(row.Window)); got != "[2 3 4 5]" {
		t.Errorf("the range of commits holds %s", got)
	}
}

func TestACaseThatLagsBehindAnotherIsNotLate(t *testing.T) {
	p := runs("commit", "2026-06-01,m,other,1,a\n2026-06-01,m,other,1,b\n", nights(2, 2, "1,a"), nights(3, 3, "2,b"))
	if got := history(t, p.firstRow(t, nil)); got != "1, 2" {
		t.Error(got)
	}
}

func TestBuildsOfOneMomentGoByTheirLinesAndNeverByAHash(t *testing.T) {
	for _, column := range []string{"commit", "build"} {
		row := runs(column, nights(1, 1, "1,ffffff0", "2,0a00000", "3,ccccccc")).firstRow(t, nil)
		if got := history(t, row); got != "1, 2, 3" {
			t.Errorf("by %s: %s", column, got)
		}
	}
}

func TestANumberThatIsReachedAgainIsAnotherBuild(t *testing.T) {
	for day, want := range map[int]string{3: "2", 21: "1, 3"} {
		p := runs("build", nights(1, 1, "1,100"), nights(day, day, "3,100"))
		if got := history(t, p.firstRow(t, nil)); got != want {
			t.Errorf("on June %d: got %s, want %s", day, got, want)
		}
	}
}

func TestTheWindowAndTheHistoryFollowTheProjectsPace(t *testing.T) {
	first := time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		gap               time.Duration
		count, n, history int
	}{
		{24 * time.Hour, 100, 8, 85},
		{7 * 24 * time.Hour, 100, 8, 85},
		{time.Minute, 25, 25, 25},
	} {
		p := project{}
		for i := range c.count {
			at := first.Add(time.Duration(i) * c.gap)
			name := fmt.Sprintf("r/%s/%d.csv", at.Format(time.DateOnly), i)
			p[name] = fmt.Sprintf("date,commit,model,config,latency_ms\n%s,c%d,m,c,100\n", at.Format(time.RFC3339), i)
		}
		row := p.firstRow(t, nil)
		if row.Status != model.Tighten || row.N != c.n || len(row.Series().Values) != c.history {
			t.Errorf("every %s: %s from %d runs of %d", c.gap, row.Status, row.N, len(row.Series().Values))
		}
	}
}

func TestADayIsMissingOnlyIfSomethingElseRan(t *testing.T) {
	own := nights(1, 3, "100,") + nights(8, 9, "100,")
	if row := runs("note", own).firstRow(t, nil); row.Status != model.Tighten {
		t.Errorf("alone, the row is %s", row.Status)
	}
	other := onDays(4, 7, "2026-06-#,m,other,5,\n")
	if row := runs("note", own, other).firstRow(t, nil); len(row.Series().MissingDays(row.Window)) != 4 {
		t.Errorf("beside another case, it misses %v", row.Series().MissingDays(row.Window))
	}
}

func TestOnlyAFutureDateIsSkipped(t *testing.T) {
	runs("note", nights(1, 8, "100,"), "2099-06-06,m,c,900,\n").
		expect(t, "a.json n=8 100; ! a.csv: skipped: its runs of 2099-06-06 are in the future; correct the date")
	runs("note", nights(1, 8, "100,"), "2026-11-06,m,c,100,\n").expect(t, "a.json n=8 100")
}
