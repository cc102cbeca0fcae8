package markdown

import (
	"fmt"
	"strings"

	"plumbline/model/words"
)

// Limit is the most characters that GitHub takes in a PR body or a comment.
const Limit = 65536

// Continued begins every page but the first.
const Continued = "_Continued: part "

// Block is a run of lines that may be split between pages. Open and Close are repeated around each piece.
type Block struct {
	Open  string
	Lines []string
	Close string
}

// Paragraph is a block that is never split.
func Paragraph(text string) Block { return Block{Lines: []string{text}} }

// List has a bullet for each item that is not empty. They are markdown already.
func List(items ...string) Block {
	return Block{Lines: words.Each(words.NonEmpty(items...), func(item string) string { return "- " + item })}
}

// Folded puts a block behind a summary line, which is plain text.
func Folded(summary string, block Block) Block {
	block.Close = "\n</details>"
	return Under("<details><summary>"+HTML(summary)+"</summary>", block)
}

// Together makes one block of several, so that one fold can hold them. A page may end between them,
// or within a long one.
func Together(blocks ...Block) Block {
	const longestPiece = Limit / 4
	var joined Block
	for _, block := range blocks {
		for lines := block.Lines; len(lines) > 0; {
			size, taken := 0, 0
			for ; taken < len(lines) && size < longestPiece; taken++ {
				size += len(lines[taken])
			}
			joined.Lines = append(joined.Lines, strings.TrimSuffix(block.render(lines[:taken]), "\n"))
			lines = lines[taken:]
		}
	}
	return joined
}

// Under puts a heading, or any other lead, above a block, so that the two stay together.
func Under(lead string, block Block) Block {
	if block.Open != "" {
		lead += "\n"
	}
	block.Open = lead + "\n" + block.Open
	return block
}

func (b Block) render(lines []string) string {
	return words.Join("\n", b.Open, words.Join("\n", lines...), b.Close) + "\n\n"
}

// noticeRoom is kept free on each page for saying that there are others.
const noticeRoom = 200

// paginate lays blocks out in order, on as few pages as Limit allows, and leaves out those
// without lines. It counts bytes, which are never fewer than characters.
func paginate(blocks []Block, reserved int) []string {
	pages := []string{""}
	room := Limit - noticeRoom - reserved
	for _, block := range blocks {
		block = block.closingNothing()
		for lines := block.Lines; len(lines) > 0; {
			size := len(block.render(nil))
			fitting := 0
			for ; fitting < len(lines) && size+len(lines[fitting])+1 <= room; fitting++ {
				size += len(lines[fitting]) + 1
			}
			if fitting == 0 && room == Limit-noticeRoom {
				fitting = 1 // no page could hold this line; Text keeps lines far shorter
			}
			if fitting > 0 {
				pages[len(pages)-1] += block.render(lines[:fitting])
			}
			room -= size
			lines = lines[fitting:]
			if len(lines) > 0 {
				pages = append(pages, "")
				room = Limit - noticeRoom
			}
		}
	}
	return pages
}

// FirstPage returns what fits in one comment, ending with a notice if that is not everything.
func FirstPage(blocks []Block, notice string) string {
	pages := paginate(blocks, 0)
	if len(pages) > 1 {
		pages[0] += notice
	}
	return strings.TrimRight(pages[0], "\n") + "\n"
}

// Pages returns numbered pages that hold every line. The first keeps reserved bytes free.
func Pages(blocks []Block, reserved int) []string {
	pages := paginate(blocks, reserved)
	for i := range pages {
		if i > 0 {
			pages[i] = fmt.Sprintf("%s%d of %d._\n\n", Continued, i+1, len(pages)) + pages[i]
		}
		if i < len(pages)-1 {
			const notice = "_This is part %d of %d; the rest is continued in the comments._\n"
			pages[i] += fmt.Sprintf(notice, i+1, len(pages))
		}
		pages[i] = strings.TrimRight(pages[i], "\n") + "\n"
	}
	return pages
}
