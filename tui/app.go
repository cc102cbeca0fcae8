package tui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
)

// screen is one layer of the interface. The top one gets the keys.
type screen interface {
	// view draws at most height lines. It may register clicks, with y counted from its first line.
	view(width, height int) []line
	keys() []binding
}

// typist is a screen that takes text. It sees each key first, and reports whether it took it.
type typist interface{ typed(tea.KeyMsg) bool }

// watcher is a screen that keeps something derived from the review.
type watcher interface{ reviewChanged(before *review.Review) }

// app is the whole interface.
type app struct {
	Options
	theme         *theme
	width, height int
	stack         []screen
	rows          *rowsScreen
	sheets        map[string]*review.ModelReview

	done, undone []deed
	message      string
	messageStyle style
	diskFault    string // shown for as long as the review on disk cannot be read
	clicks       []click
	next         tea.Cmd
}

// click is a part of a line that answers the mouse.
type click struct {
	from, to, y int
	action      func()
}

func newApp(options Options, renderer *lipgloss.Renderer) *app {
	a := &app{Options: options, theme: newTheme(renderer)}
	a.indexSheets()
	a.rows = newRowsScreen(a)
	a.stack = []screen{a.rows}
	if a.Notice != "" {
		a.say(caution, a.Notice)
	} else if warnings := len(a.Review.Warnings); warnings > 0 {
		a.say(caution, words.Count(warnings, "warning")+" about the input; ! shows them.")
	}
	if !a.WhoIsChosen && len(a.Review.Owners()) > 0 && !slices.ContainsFunc(a.Review.Models, a.isMine) {
		a.askWho()
	}
	return a
}

func (a *app) indexSheets() {
	a.sheets = make(map[string]*review.ModelReview, len(a.Review.Models))
	for _, m := range a.Review.Models {
		a.sheets[m.Name] = m
	}
}

func (a *app) sheetOf(row *model.Row) *review.ModelReview { return a.sheets[row.Model] }

func (a *app) isMine(m *review.ModelReview) bool { return m.OwnedBy(a.Who) }

func (a *app) push(s screen) { a.stack = append(a.stack, s) }

func (a *app) pop() { a.stack = a.stack[:max(1, len(a.stack)-1)] }

func (a *app) top() screen { return a.stack[len(a.stack)-1] }

func (a *app) say(s style, message string) { a.message, a.messageStyle = message, s }

func (a *app) fail(err error) { a.say(bad, sentence(err)) }

func sentence(err error) string {
	text := strings.TrimSuffix(err.Error(), ".") + "."
	if first, _, _ := strings.Cut(text, " "); strings.Trim(first, "abcdefghijklmnopqrstuvwxyz") == "" {
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}

func (a *app) onClick(from, to, y int, action func()) {
	a.clicks = append(a.clicks, click{from, to, y, action})
}

// pollMsg asks for a look at the disk.
type pollMsg struct{}

func poll() tea.Cmd {
	return tea.Tick(500*time.Millisecond, func(time.Time) tea.Msg { return pollMsg{} })
}

// Init implements tea.Model.
func (a *app) Init() tea.Cmd { return poll() }

// Update implements tea.Model.
func (a *app) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	a.next = nil
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		a.width, a.height = message.Width, message.Height
	case pollMsg:
		a.reload()
		a.next = poll()
	case tea.ResumeMsg:
		a.next = tea.EnableMouseCellMotion
	case tea.MouseMsg:
		a.mouse(message)
	case tea.KeyMsg:
		for _, key := range separate(message) {
			a.press(key)
		}
	}
	return a, a.next
}

// separate undoes the terminal's merging of keys that come close together: several letters, or esc and a letter.
func separate(key tea.KeyMsg) []tea.KeyMsg {
	var keys []tea.KeyMsg
	if key.Alt {
		keys, key.Alt = append(keys, tea.KeyMsg{Type: tea.KeyEsc}), false
	}
	if key.Type != tea.KeyRunes || key.Paste {
		return append(keys, key)
	}
	for _, r := range key.Runes {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
	}
	return keys
}

func (a *app) press(key tea.KeyMsg) {
	switch key.Type {
	case tea.KeyCtrlC:
		a.quit()
		return
	case tea.KeyCtrlZ:
		a.next = tea.Suspend
		return
	case tea.KeyCtrlJ:
		key.Type = tea.KeyEnter
	}
	if a.next != nil {
		return // the rest of a burst, after the key that quit
	}
	a.message = ""
	if t, takesText := a.top().(typist); !takesText || !t.typed(key) {
		dispatch(a.top().keys(), keyName(key))
	}
}

func (a *app) quit() { a.next = tea.Quit }

func (a *app) mouse(event tea.MouseMsg) {
	const wheelLines = 3
	wheel := map[tea.MouseButton]string{tea.MouseButtonWheelUp: "up", tea.MouseButtonWheelDown: "down"}
	if name, isWheel := wheel[event.Button]; isWheel {
		for range wheelLines {
			dispatch(a.top().keys(), name)
		}
	}
	if event.Button != tea.MouseButtonLeft || event.Action != tea.MouseActionPress {
		return
	}
	for _, c := range a.clicks {
		if c.y == event.Y-headerLines && event.X >= c.from && event.X < c.to {
			a.message = ""
			c.action()
			return
		}
	}
}

// commonKeys work on every screen but a prompt.
func (a *app) commonKeys() []binding {
	return []binding{
		{keys: "u", help: "undo, back to when the screen opened", action: a.undo},
		{keys: "U ctrl+r", help: "redo", action: a.redo},
		{keys: "q", help: "go back, or quit; ctrl+c quits from anywhere, and every decision is saved", action: a.back},
		{keys: "esc", action: a.pop},
		{keys: "?", hint: "help", help: "this help", action: a.showHelp},
	}
}

func (a *app) back() {
	if len(a.stack) == 1 {
		a.quit()
	}
	a.pop()
}

const (
	headerLines             = 1
	leastWidth, leastHeight = 60, 14
)

// View implements tea.Model.
func (a *app) View() string {
	a.clicks = a.clicks[:0]
	if a.width < leastWidth || a.height < leastHeight {
		notice := fmt.Sprintf("plumbline needs at least %d×%d, and is best at 80×24 or more. q quits.", leastWidth, leastHeight)
		return a.theme.render(block(plain.wrap(notice, a.width), a.width, a.height))
	}
	height := a.height - headerLines - 2
	lines := slices.Concat([]line{a.header()}, block(a.top().view(a.width, height), a.width, height), []line{nil, footer(a.top().keys(), a.width)})
	// A long message grows upwards, over the body, so that nothing else moves.
	message := a.messageLines()
	message = message[:min(len(message), height/2)]
	copy(lines[len(lines)-1-len(message):], message)
	return a.theme.render(block(lines, a.width, a.height))
}

func (a *app) messageLines() []line {
	switch {
	case a.diskFault != "":
		return indent(bad.wrap(a.diskFault, a.width-2), 1)
	case a.top() == a.rows && a.rows.typing:
		return []line{a.rows.filterLine(a.width)}
	}
	return indent(a.messageStyle.wrap(a.message, a.width-2), 1)
}

func (a *app) header() line {
	r, tally := a.Review, a.Review.Tally()
	signed, needed := r.Signatures()
	skipped := words.If(r.SkippedFiles() > 0, "⚠ "+words.Count(r.SkippedFiles(), "file")+" skipped")
	standing := fmt.Sprintf("%d/%d decided · %d/%d signed", tally.Decided, tally.Total, signed, needed)
	counts := fmt.Sprintf("%d proposed · %d regressed", tally.Proposed, tally.Regressions)
	// The longest wording that fits.
	var left, right line
	for _, wording := range [][2]string{
		{words.Join(" · ", r.Window.Dates(), r.Window.Builds(), r.Rule.Short()), words.Join(" · ", counts, standing, a.Who)},
		{words.Join(" · ", r.Window.Dates(), r.Window.Builds(), r.Rule.Short()), words.Join(" · ", counts, standing)},
		{words.Join(" · ", r.Window.Dates(), r.Rule.Short()), words.Join(" · ", counts, standing)},
		{words.Join(" · ", r.Window.Dates(), r.Rule.Short()), fmt.Sprintf("%d regressed · %s", tally.Regressions, standing)},
		{r.Window.Dates(), standing},
	} {
		left = join((bold | accent).of(" plumbline "), plain.of(wording[0]))
		right = join(caution.of(words.If(skipped != "", skipped+" · ")), plain.of(wording[1]+" "))
		if left.width()+right.width() < a.width {
			break
		}
	}
	return spread(left, right, a.width)
}
