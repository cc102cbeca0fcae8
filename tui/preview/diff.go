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
	var replaced []int // the lines that go, and have no counterpart yet
	for _, text := range lines[1:] {
		if text == "" || text[0] == '\\' { // "\ No newline at end of file"
			continue
		}
		line := diffLine{sign: text[0], number: after, text: strings.TrimSuffix(text[1:], "\r")}
		switch line.sign {
		case '-':
			line.number = before
			before++
			replaced = append(replaced, len(hunk))
		case '+':
			after++
			if len(replaced) > 0 {
				line.counterpart, hunk[replaced[0]].counterpart = hunk[replaced[0]].text, line.text
				replaced = replaced[1:]
			}
		default:
			before++
			after++
			replaced = nil
		}
		hunk = append(hunk, line)
	}
	return hunk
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

var signStyles = map[byte]widget.Style{'+': widget.Good, '-': widget.Bad, ' ': widget.Faint}

func (l diffLine) draw(margin, digits, width int) []widget.Line {
	look := signStyles[l.sign]
	gutter := widget.Join(widget.Faint.Of(fmt.Sprintf("%*d ", digits, l.number)), look.Of(string(l.sign)+" "))
	room := max(1, width-gutter.Width())
	text := l.text[min(margin, len(l.text)):]
	if l.counterpart != "" && widget.TextWidth(text) <= room {
		other := l.counterpart[min(margin, len(l.counterpart)):]
		return []widget.Line{widget.Join(gutter, markChanges(text, other, look))}
	}
	return widget.Hang(gutter, look.Break(text, room))
}

// markChanges makes the words stand out that another line has otherwise, if the two have as many.
func markChanges(text, other string, look widget.Style) widget.Line {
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
