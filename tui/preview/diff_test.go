package preview

import (
	"slices"
	"testing"

	"plumbline/tui/widget"
)

func TestADiffHasNumbersInPlaceOfHeaders(t *testing.T) {
	const diff = `--- a/a.json
+++ b/a.json
@@ -9,2 +9,3 @@
     "baseline": {
-      "qps": 0.3
+      "qps": 0.4317,
+      "a_metric_with_a_long_name": 19
@@ -40 +41 @@
-    "ms": 5
\ No newline at end of file
+    "ms": 4
\ No newline at end of file
--- a/b.csv
+++ b/b.csv
@@ -1 +1 @@
--- a,1
+++ b,2
`
	const want = `a.json
 9   "baseline": {
10 -   "qps": 0.3
10 +   "qps": 0.4317,
11 +   "a_metric_with_a_long_n
     ame": 19
 ⋮
40 - "ms": 5
41 + "ms": 4

b.csv
1 - -- a,1
1 + ++ b,2
`
	if got := widget.PlainText(diffLines(parseDiff(diff), 30)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestOnlyTheNumbersThatChangeAreMarked(t *testing.T) {
	hunk := parseDiff("+++ b/a\n@@ -1 +1 @@\n-[1.5, 20, -3]\n+[1.5, 21, -3]\n")[0].hunks[0]
	line := markChanges(hunk[1].text, hunk[1].counterpart, widget.Good)
	marked := slices.DeleteFunc(token.FindAllString(hunk[1].text, -1), func(word string) bool {
		return !slices.Contains(line, (widget.Good | widget.Inverse).Of(word)[0])
	})
	if !slices.Equal(marked, []string{"21"}) {
		t.Errorf("%q are marked", marked)
	}
}
