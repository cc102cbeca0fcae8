package preview

import (
	"fmt"
	"strconv"
	"strings"

	"plumbline/tui/widget"
)

// fileDiff is one file's part of a unified diff.
type fileDiff struct {
	path  string
	hunks [][]diffLine
}

type diffLine struct {
	sign   byte // '+', '-' or ' '
	number int  // in the new file; for a line that goes, in the old
	text   string
	// counterpart is the line that this one replaces, or is replaced by; "" if there is none.
	counterpart string
}

// parseDiff counts each hunk's lines, so that content is never taken for a header.
func parseDiff(diff string) []fileDiff {
	var files []fileDiff
	lines := strings.Split(diff, "\n")
	for len(lines) > 0 {
		header := lines[0]
		lines = lines[1:]
		if path, isFile := strings.CutPrefix(header, "+++ "); isFile {
			files = append(files, fileDiff{path: strings.TrimPrefix(path, "b/")})
		}
		if ranges := strings.Fields(header); len(ranges) > 2 && ranges[0] == "@@" && len(files) > 0 {
			var hunk []diffLine
			hunk, lines = parseHunk(parseRange(ranges[1]), parseRange(ranges[2]), lines)
			file := &files[len(files)-1]
			file.hunks = append(file.hunks, hunk)
		}
	}
	return files
}

// lineRange is half-open.
type lineRange struct{ from, to int }

// parseRange reads such as "-12,7", or "+3" for one line.
func parseRange(text string) lineRange {
	start, length, hasLength := strings.Cut(text[1:], ",")
	from, _ := strconv.Atoi(start)
	count := 1
	if hasLength {
		count, _ = strconv.Atoi(length)
	}
	return lineRange{from: from, to: from + count}
}

func parseHunk(before, after lineRange, lines []string) (hunk []diffLine, rest []string) {
	for ; len(lines) > 0 && (before.from < before.to || after.from < after.to); lines = lines[1:] {
		if lines[0] == "" || lines[0][0] == '\\' { // "\ No newline at end of file"
			continue
		}
		line := diffLine{sign: lines[0][0], number: after.from, text: strings.TrimSuffix(lines[0][1:], "\r")}
		if line.sign == '-' {
			line.number = before.from
		} else {
			after.from++
		}
		if line.sign != '+' {
			before.from++
		}
		hunk = append(hunk, line)
	}
	pairUp(hunk)
	return hunk, lines
}

// pairUp finds the counterparts, where some lines give way to as many others.
func pairUp(hunk []diffLine) {
	endOf := func(sign byte, from int) int {
		for from < len(hunk) && hunk[from].sign == sign {
			from++
		}
		return from
	}
	for from := 0; from < len(hunk); {
		middle := endOf('-', from)
		end := endOf('+', middle)
		if count := middle - from; count == end-middle {
			for i := from; i < middle; i++ {
				hunk[i].counterpart = hunk[i+count].text
				hunk[i+count].counterpart = hunk[i].text
			}
		}
		from = max(end, from+1)
	}
}

func diffLines(files []fileDiff, width int) []widget.Line {
	var lines []widget.Line
	for _, file := range files {
		if len(lines) > 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, (widget.Bold|widget.Accent).Break(file.path, width)...)
		margin, digits := file.margins()
		for i, hunk := range file.hunks {
			if i > 0 {
				lines = append(lines, widget.Faint.Of("⋮").Right(digits))
			}
			for _, line := range hunk {
				lines = append(lines, line.draw(margin, digits, width)...)
			}
		}
	}
	return lines
}

// margins returns the indent that all the lines share, and the digits of the highest line number.
func (f fileDiff) margins() (indent, digits int) {
	const deepest = 64
	indent = deepest
	highest := 0
	for _, hunk := range f.hunks {
		for _, line := range hunk {
			highest = max(highest, line.number)
			if content := strings.TrimLeft(line.text, " \t"); content != "" {
				indent = min(indent, len(line.text)-len(content))
			}
		}
	}
	return indent, len(strconv.Itoa(highest))
}

func (l diffLine) draw(margin, digits, width int) []widget.Line {
	look := widget.Faint
	switch l.sign {
	case '+':
		look = widget.Good
	case '-':
		look = widget.Bad
	}
	gutter := widget.Join(widget.Faint.Of(fmt.Sprintf("%*d ", digits, l.number)), look.Of(string(l.sign)+" "))
	room := max(1, width-gutter.Width())
	text := l.text[min(margin, len(l.text)):]
	if widget.TextWidth(text) <= room {
		other := l.counterpart[min(margin, len(l.counterpart)):]
		return []widget.Line{widget.Join(gutter, markChanges(text, other, look))}
	}
	return widget.Hang(gutter, look.Break(text, room))
}

// markChanges makes the words stand out that another line has otherwise, if the two have as many.
func markChanges(text, other string, look widget.Style) widget.Line {
	own, others := splitWords(text), splitWords(other)
	if len(own) != len(others) {
		return look.Of(text)
	}
	var line widget.Line
	for i, word := range own {
		if word == others[i] {
			line = append(line, look.Of(word)...)
		} else {
			line = append(line, (look | widget.Inverse).Of(word)...)
		}
	}
	return line
}

// splitWords cuts a line into words and what lies between them. A number is one word.
func splitWords(text string) []string {
	isBetween := func(at int) bool { return strings.IndexByte(" \t,:=[]{}\"", text[at]) >= 0 }
	var parts []string
	from := 0
	for at := 1; at <= len(text); at++ {
		if at == len(text) || isBetween(at) != isBetween(from) {
			parts = append(parts, text[from:at])
			from = at
		}
	}
	return parts
}
