package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"html"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"

	"plumbline/data/fixture"
)

var (
	htmlTable = regexp.MustCompile(`(?s)<table>.*?</table>`)
	htmlRow   = regexp.MustCompile(`(?s)<tr>.*?</tr>`)
	htmlCell  = regexp.MustCompile(`(?s)<t[dh](?: [^>]*)?>(.*?)</t[dh]>`)
)

// parseMarkdown renders GitHub markdown, and requires that every line that starts with a bar became a table's row.
func parseMarkdown(t testing.TB, source string) (rendered string, tables [][][]string) {
	t.Helper()
	var out strings.Builder
	keepHTML := goldmark.WithRendererOptions(goldhtml.WithUnsafe())
	github := goldmark.New(goldmark.WithExtensions(extension.GFM), keepHTML)
	if err := github.Convert([]byte(source), &out); err != nil {
		t.Fatal(err)
	}
	lines := 0
	for _, table := range htmlTable.FindAllString(out.String(), -1) {
		var rows [][]string
		for _, row := range htmlRow.FindAllString(table, -1) {
			var cells []string
			for _, cell := range htmlCell.FindAllStringSubmatch(row, -1) {
				cells = append(cells, html.UnescapeString(cell[1]))
			}
			rows = append(rows, cells)
		}
		tables, lines = append(tables, rows), lines+len(rows)+1
	}
	equal(t, "lines in tables", lines, strings.Count("\n"+source, "\n|"))
	equal(t, "closed folds", strings.Count(source, "</details>"), strings.Count(source, "<details>"))
	return out.String(), tables
}

func TestTheJuneBodyParsesAndAgreesWithThePublishedTables(t *testing.T) {
	t.Parallel()
	p := replayedJune(t)
	body := p.ok("report")
	_, tables := parseMarkdown(t, body)
	headings := regexp.MustCompile(`(?m)^## .*`).FindAllString(body, -1)
	equal(t, "headings", strings.Join(headings, " "),
		"## Purpose ## Loosened and removed ## Incidents ## Regressions whose baseline was kept ## Sign-offs "+
			"## Week by week ## Baselines by model ## Not updated ## Runs and files that were not used ## Reproduce")
	equal(t, "loosened and removed", len(tables[0])-1, 5)
	equal(t, "regressions' columns", strings.Join(tables[1][0], "|"),
		"File|Config|Metric|n|Baseline before PR|Average|Candidate|Current baseline|8 nights")
	equal(t, "regressions under the incident", len(tables[1])-1, 16)
	contains(t, body,
		"| Week | n | Weekly avg | Candidate | Baseline vs avg |",
		"| 2026-W23 | 6 | 1.2364 | 1.1746 | -11.0% |",
		"| latency_mean | N/A | 4.6953 | 4.6953 | 3 |",
		"Besides the 16 under _Incidents_",
		"| test_qwen3_omni_async_chunk.json | omni_chunk random c=8 | mean_ttft_ms[2] | 8 | 400 | 443.5706 |",
		"Backtest: ")

	var printed []string
	for _, table := range tables {
		columns := strings.Join(table[0][:len(table[0])-1], "|")
		if columns == "Config|Metric|Baseline before this PR|Jun 1-8 average|Updated baseline|n|CV%" {
			for _, cells := range table[1:] {
				equal(t, "a sparkline is last", strings.ContainsAny(cells[7], "▁▄─▔▀"), cells[5] != "0")
				printed = append(printed, cells[3]+" "+cells[4])
			}
		}
	}
	agree := 0
	published := fixture.CSV(t, "june/published.csv")
	for _, line := range published {
		numbers := strings.TrimSuffix(line["average"], ".0") + " " + strings.TrimSuffix(line["updated"], ".0")
		if slices.Contains(printed, numbers) {
			agree++
		}
	}
	const dividedByEight, zeroMemory, overridden = 34, 6, 2
	equal(t, "published lines that agree", agree, len(published)-dividedByEight-zeroMemory-overridden)

	command := regexp.MustCompile("```sh\n(.*)\n```").FindStringSubmatch(body)[1]
	contains(t, p.execute(p.command("sh", "-c", command)).stdout, "298 rows")
	comment := p.ok("audit", fixture.Path(t, "june/before"), fixture.Path(t, "june/merged"), "--format", "markdown")
	parseMarkdown(t, comment)
	parseMarkdown(t, p.ok("status", "--format", "markdown"))
}

// manyRows makes a project with one series for each config of one model.
func manyRows(p *project, model string, configs []string) {
	blocks := map[string]map[string]float64{}
	var table strings.Builder
	lines := csv.NewWriter(&table)
	p.must(lines.Write([]string{"date", "model", "config", "latency_ms"}))
	for _, config := range configs {
		blocks[config] = map[string]float64{"latency_ms": 200}
		for day := 1; day <= 8; day++ {
			p.must(lines.Write([]string{fmt.Sprintf("2026-06-%02d", day), model, config, "100"}))
		}
	}
	lines.Flush()
	baselines, err := json.Marshal(map[string]map[string]map[string]float64{model: blocks})
	p.must(err)
	p.write("baselines.json", string(baselines))
	p.write("runs.csv", table.String())
	p.write("plumbline.toml", "baselines = \"baselines.json\"\nresults = \"runs.csv\"\n")
	p.ok("start")
}

func TestALongBodyContinuesInNumberedFiles(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	var configs []string
	for i := range 700 {
		configs = append(configs, fmt.Sprintf("config-%03d-%s", i, strings.Repeat("très-long-", 20)))
	}
	manyRows(p, "model", configs)
	p.ok("decide", "accept", "--all")
	lastRow := "baselines.json#/model/" + configs[699] + "/latency_ms"
	p.ok("decide", "override", lastRow, "300", "--reason", strings.Repeat("why ", 30000))
	p.write("body-9.md", "somebody's own notes")
	p.ok("report", "--output", "body.md")

	var all string
	for _, name := range []string{"body.md", "body-2.md", "body-3.md", "body-4.md"} {
		page := p.read(name)
		if parseMarkdown(t, page); utf8.RuneCountInString(page) > 65536 {
			t.Errorf("%s has %d characters", name, utf8.RuneCountInString(page))
		}
		all += page
	}
	for _, config := range configs {
		contains(t, all, "| "+config+" | latency_ms | 200 | 100 |")
	}
	contains(t, p.read("body.md"), "## Loosened and removed", "more characters are in the review", "part 1 of 4")
	toStdout := p.exits(exitDone, "report")
	equal(t, "stdout", toStdout.stdout, p.read("body.md"))
	contains(t, toStdout.stderr, "part 1 of 4")

	p.ok("sign", "--model", "model", "--skip", "--reason", "r")
	p.ok("report", "--output", "body.md")
	if _, err := os.Stat(p.path("body-2.md")); err == nil {
		t.Error("a stale continuation is left")
	}
	equal(t, "another file", p.read("body-9.md"), "somebody's own notes")
}

var hostileNames = []string{
	"a|b", "x\\|y\\", "`code`", "<img src=x onerror=y>", "</details>", "@everyone",
	"[l](http://x)", "![i][j]", "**b** _i_ ~~s~~", "$x$ &amp;",
	"=1+1", "+1", "-1", "line\nbreak",
	"\x1b[31mred\x1b]0;title\x07", "\u009b31m", "\u202edesrever",
	"# heading", "../../up", "模型",
}

func TestTextStaysText(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	hostile := strings.Join(hostileNames, " ")
	manyRows(p, "../../"+hostile, hostileNames)
	rows := p.json("status").Rows
	equal(t, "JSON keeps the name", rows[0].Model, "../../"+hostile)
	for _, r := range rows {
		link := "https://example.com/a)|<b>`@c"
		p.ok("decide", "override", r.ID, "300", "--reason", r.Config, "--as", "@intruder", "--link", link)
	}
	p.ok("sign", "--model", "up", "--note", hostile, "--as", hostile)
	p.write("old.json", p.read("baselines.json"))
	p.ok("apply")
	const reviewFiles = `.plumbline/2026-06-08/(\.[a-z]+|review.json|[a-z]+/[a-z0-9-]+\.json)`
	expected := regexp.MustCompile(`^(home/.gitconfig|project/([a-z]+\.[a-z]+|` + reviewFiles + `))$`)
	for name := range p.snapshot("..") {
		if !expected.MatchString(name) {
			t.Errorf("a name chose the path %q", name)
		}
	}

	body := p.ok("report")
	_, tables := parseMarkdown(t, body)
	var reasons []string
	for _, cells := range tables[0][1:] {
		equal(t, "the author", cells[len(cells)-2], "<code>@intruder</code>")
		reasons = append(reasons, strings.Split(cells[6], " <a ")[0])
	}
	verbatim := []string{
		"a|b", "x\\|y\\", "`code`", "**b** _i_ ~~s~~", "$x$ &amp;", "# heading", "line break", "![i][j]",
	}
	for _, name := range verbatim {
		if !slices.Contains(reasons, name) {
			t.Errorf("%q is not among %q", name, reasons)
		}
	}

	for _, command := range [][]string{
		{"report"}, {"plan"}, {"status"}, {"triage"}, {"variance"}, {"audit", "old.json", "baselines.json"},
	} {
		for _, format := range []string{"table", "json", "csv", "markdown"} {
			result := p.exits(exitDone, append(command, "--format", format)...)
			lacks(t, result.stdout+result.stderr, "\x1b", "\x07", "\u009b", "\u202e")
			switch {
			case format == "markdown" || command[0] == "report":
				rendered, _ := parseMarkdown(t, result.stdout)
				lacks(t, rendered, "<img", "@everyone", "<em>i", "<del>", "<h1>", `href="http://x">l`)
			case format == "csv":
				lines, err := csv.NewReader(strings.NewReader(result.stdout)).ReadAll()
				p.must(err)
				for _, cell := range slices.Concat(lines...) {
					if slices.Contains([]string{"=1+1", "+1", "-1", "@everyone", "@intruder"}, cell) {
						t.Errorf("%s: the cell %q is a formula", command[0], cell)
					}
				}
			}
		}
	}
	lacks(t, p.exits(exitUnusable, "status", "--model", "\x1b[2J").stderr, "\x1b")
}

func TestAReviewOfOneFileAnswersForTheProjectsOthers(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	p.replace("plumbline.toml", `["baselines.json"]`, `["baselines.json", "other.json"]`)
	p.write("other.json", `{"speak": {"short": {"latency_ms": 5}}}`)
	p.git("init", "-qb", "main")
	p.commit("before")
	p.replace("other.json", "5", "500")
	p.ok("start", "--baselines", "baselines.json")
	contains(t, p.ok("report"), "**1 loosened or removed**: speak")
}
