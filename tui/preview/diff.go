package preview

import (
	"fmt"
	"regexp"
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

var (
	// fileHeader ends with the start of a hunk, which tells it from content: a changed line has context after it.
	fileHeader = regexp.MustCompile(`(?m)^(?:--- .*\n)?\+\+\+ (?:b/)?(.*)\n@@ `)
	hunkHeader = regexp.MustCompile(`^-(\d+)\S* \+(\d+)`)
)

func parseDiff(diff string) []fileDiff {
	var files []fileDiff
	bodies := fileHeader.Split(diff, -1)
	for i, header := range fileHeader.FindAllStringSubmatch(diff, -1) {
		file := fileDiff{path: header[1]}
		for hunk := range strings.SplitSeq(bodies[i+1], "\n@@ ") {
			file.hunks = append(file.hunks, parseHunk(strings.Split(hunk, "\n")))
		}
		files = append(files, file)
	}
	return files
}

// parseHunk takes lines of which the first is such as "-12,7 +12,8 @@".
func parseHunk(lines []string) (hunk []diffLine) {
	starts := hunkHeader.FindStringSubmatch(lines[0])
	before, _ := strconv.Atoi(starts[1])
	after, _ := strconv.Atoi(starts[2])
	for _, text := range lines[1:] {
		if text == "" || text[0] == '\\' { // "\ No newline at end of file"
			continue
		}
		line := diffLine{sign: text[0], number: after, text: strings.TrimSuffix(text[1:], "\r")}
		if line.sign == '-' {
			line.number = before
		} else {
			after++
		}
		if line.sign != '+' {
			before++
		}
		hunk = append(hunk, line)
	}
	pairUp(hunk)
	return hunk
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
	if other == "" {
		return look.Of(text)
	}
	own, others := token.FindAllString(text, -1), token.FindAllString(other, -1)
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

// token is a word, or what lies between two. A number is one word.
var token = regexp.MustCompile(`[ \t,:=[\]{}"]+|[^ \t,:=[\]{}"]+`)
