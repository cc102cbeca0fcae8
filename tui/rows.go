package tui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
)

// rowsScreen is the main screen: the models, the rows of one or all of them, and the details of one row.
type rowsScreen struct {
	*app
	selection
	asFiled, unfiltered []*model.Row
	// listed changes only with the selection or the evidence, so a row stays put when it is decided.
	listed   []*model.Row
	measures measures
	index    searchIndex

	cursor     cursor
	sidebar    cursor
	anchor     *model.Row // the other end of a marked range
	lastRow    map[string]model.RowID
	search     *field
	typing     bool
	paneHidden bool
}

func newRowsScreen(a *app) *rowsScreen {
	s := &rowsScreen{app: a, index: searchIndex{}, lastRow: map[string]model.RowID{}}
	s.land()
	return s
}

// land goes to the model that most needs this user.
func (s *rowsScreen) land() {
	models := s.Review.Models
	for _, wanted := range []func(*review.ModelReview) bool{
		func(m *review.ModelReview) bool { return s.isMine(m) && m.HasWork() },
		func(m *review.ModelReview) bool { return s.isMine(m) && m.SignoffState().Awaited() },
		s.isMine,
		(*review.ModelReview).HasWork,
		func(m *review.ModelReview) bool { return m.SignoffState().Awaited() },
		func(*review.ModelReview) bool { return true },
	} {
		if at := slices.IndexFunc(models, wanted); at >= 0 {
			s.showModel(models[at].Name)
			return
		}
	}
}

func (s *rowsScreen) current() *model.Row {
	if s.cursor.at < len(s.listed) {
		return s.listed[s.cursor.at]
	}
	return nil
}

// currentSheet is the chosen model or, among all models, the cursor's; nil if there is neither.
func (s *rowsScreen) currentSheet() *review.ModelReview {
	if row := s.current(); row != nil {
		return s.sheetOf(row)
	}
	return s.sheets[s.model]
}

// showModel lists a model, or all for "". The cursor goes to where it was, or else to the first undecided row.
func (s *rowsScreen) showModel(name string) {
	if row := s.current(); row != nil {
		s.lastRow[s.model] = row.ID
	}
	s.model, s.only, s.onlyName, s.cursor = name, nil, "", cursor{}
	s.reloadRows()
	s.refilter()
	if !s.moveToRow(s.lastRow[name]) {
		s.cursor.at = max(0, slices.IndexFunc(s.listed, s.awaits))
	}
}

func (s *rowsScreen) awaits(row *model.Row) bool {
	m := s.sheetOf(row)
	return m.Undecided(row) && (m.SignoffState() != review.Skipped || s.model != "")
}

func (s *rowsScreen) reloadRows() {
	var rows []*model.Row
	if m := s.sheets[s.model]; m != nil {
		rows = m.Rows
	} else {
		s.model, rows = "", s.Review.Rows()
	}
	s.asFiled = model.ByConfig(rows)
	s.unfiltered, s.measures = model.Sorted(s.asFiled, s.order), measure(s.asFiled, s.model == "")
}

// refilter lists the selection afresh, keeping the cursor on its row if that is still listed.
func (s *rowsScreen) refilter() {
	was := s.current()
	s.listed, s.anchor = s.filter(s.unfiltered, s.sheetOf, s.index), nil
	if was == nil || !s.moveToRow(was.ID) {
		s.cursor.at = max(0, slices.IndexFunc(s.listed, s.awaits))
	}
}

func (s *rowsScreen) moveToRow(id model.RowID) bool {
	at := slices.IndexFunc(s.listed, func(row *model.Row) bool { return row.ID == id })
	if at >= 0 {
		s.cursor.at = at
	}
	return at >= 0
}

// reveal moves to a row, leaving the filters or the model if they hide it.
func (s *rowsScreen) reveal(row *model.Row) {
	if row == nil || s.moveToRow(row.ID) || s.sheetOf(row) == nil {
		return
	}
	if s.refilter(); !s.moveToRow(row.ID) {
		s.quick, s.text = everyRow, ""
		s.showModel(row.Model)
		s.moveToRow(row.ID)
	}
}

// showOnly lists some rows, across models.
func (s *rowsScreen) showOnly(rows []*model.Row, name string) {
	s.quick, s.text = everyRow, ""
	s.showModel("")
	s.only, s.onlyName = map[model.RowID]bool{}, name
	for _, row := range rows {
		s.only[row.ID] = true
	}
	s.refilter()
}

func (s *rowsScreen) reviewChanged(before *review.Review) {
	sameRows := slices.EqualFunc(before.Models, s.Review.Models, func(a, b *review.ModelReview) bool {
		return a == b || a.Name == b.Name && slices.Equal(a.Rows, b.Rows)
	})
	if !sameRows {
		clear(s.index)
		s.reloadRows()
		s.refilter()
	}
}

// seek moves to the next or previous undecided row of the list, round its end, and reports whether there is one.
func (s *rowsScreen) seek(direction int) bool {
	for n := 1; n <= len(s.listed); n++ {
		if at := (s.cursor.at + direction*n + len(s.listed)) % len(s.listed); s.awaits(s.listed[at]) {
			s.cursor.at = at
			return true
		}
	}
	return false
}

// nextUndecided goes on to another model, the user's own first, once this list has no undecided row.
func (s *rowsScreen) nextUndecided(direction int) {
	if s.seek(direction) {
		return
	}
	models := s.Review.Models
	here := max(0, slices.IndexFunc(models, func(m *review.ModelReview) bool { return m.Name == s.model }))
	onward := slices.DeleteFunc(slices.Concat(models[here:], models[:here]), func(m *review.ModelReview) bool { return !m.HasWork() })
	if len(onward) == 0 {
		s.say(good, "Every row is decided. s signs a model; w previews and writes.")
		return
	}
	next := onward[0]
	if mine := slices.IndexFunc(onward, s.isMine); mine >= 0 && next.Name != s.model {
		next = onward[mine]
	}
	s.quick, s.text = everyRow, ""
	s.showModel(next.Name)
	s.cursor.at = max(0, slices.IndexFunc(s.listed, s.awaits))
}

// stepModel moves through the models, with "all" between the last and the first.
func (s *rowsScreen) stepModel(by int) {
	names := append([]string{""}, s.Review.ModelNames()...)
	s.showModel(names[(slices.Index(names, s.model)+by+len(names))%len(names)])
}

func (s *rowsScreen) toggleAllModels() {
	row, name := s.current(), ""
	if s.model == "" {
		name = s.Review.Models[0].Name
		if row != nil {
			name = row.Model
		}
	}
	if s.showModel(name); row != nil {
		s.moveToRow(row.ID)
	}
}

func (s *rowsScreen) toggleQuick(filter quickFilter) {
	if s.quick == filter {
		filter = everyRow
	}
	s.quick = filter
	s.refilter()
}

func (s *rowsScreen) cycleOrder() {
	orders := []model.Order{model.AsFiled, model.ByChange, model.ByCV, model.ByName}
	s.order = orders[(slices.Index(orders, s.order)+1)%len(orders)]
	s.unfiltered = model.Sorted(s.asFiled, s.order)
	s.refilter()
	s.cursor.at = 0
}

// escape drops the marked range or, if there is none, the filters.
func (s *rowsScreen) escape() {
	if s.anchor == nil {
		s.quick, s.text, s.only, s.onlyName = everyRow, "", nil, ""
		s.refilter()
	}
	s.anchor = nil
}

func (s *rowsScreen) startTyping() {
	s.typing, s.search = true, newField("", "words, such as: ttft c=4 noisy", s.text)
}

func (s *rowsScreen) typed(key tea.KeyMsg) bool {
	if !s.typing {
		return false
	}
	if !dispatch(s.searchKeys(), keyName(key)) {
		s.search.edit(key)
		s.text = s.search.value()
		s.refilter()
	}
	return true
}

func (s *rowsScreen) searchKeys() []binding {
	move := func(by int) func() { return func() { s.cursor.moveTo(s.cursor.at+by, len(s.listed)) } }
	return []binding{
		{keys: "enter", hint: "keep the filter", action: func() { s.typing = false }},
		{keys: "down", action: move(1)},
		{keys: "up", action: move(-1)},
		{keys: "esc", hint: "clear", action: func() { s.typing, s.text = false, ""; s.refilter() }},
	}
}

func (s *rowsScreen) filterLine(width int) line {
	count := faint.of(words.Count(len(s.listed), "row") + " ")
	return join((bold | accent).of(" / "), s.search.view(width-3-count.width(), true), count)
}

func (s *rowsScreen) findingKeys() []binding {
	return []binding{
		{keys: "n", help: "the next undecided row, going on to the next model", action: func() { s.nextUndecided(1) }},
		{keys: "N", help: "the previous undecided row", action: func() { s.nextUndecided(-1) }},
		{keys: "tab l right", hint: "model", help: "the next model", action: func() { s.stepModel(1) }},
		{keys: "shift+tab h left", help: "the previous model", action: func() { s.stepModel(-1) }},
		{keys: "*", help: "all models together, or back to one", action: s.toggleAllModels},
		{keys: "/", help: "filter as you type, by config, metric, status or flag", action: s.startTyping},
		{keys: "1", help: "only undecided rows", action: func() { s.toggleQuick(undecided) }},
		{keys: "2", help: "only regressions", action: func() { s.toggleQuick(regressions) }},
		{keys: "3", help: "only flagged rows", action: func() { s.toggleQuick(flagged) }},
		{keys: "esc 0", help: "clear the marked range, or else the filters", action: s.escape},
		{keys: "S", help: "sort by change, by CV, by name, or as in the files", action: s.cycleOrder},
	}
}

func (s *rowsScreen) screenKeys() []binding {
	return []binding{
		{keys: "/", hint: "find", action: s.startTyping},
		{keys: "s", hint: "sign", help: "sign the model, or skip it", action: func() { s.promptSign(s.currentSheet()) }},
		{keys: "w", hint: "write", help: "preview the JSON diff and the PR body, then write both", action: s.showPreview},
		{keys: "enter", hint: "details", help: "the row's whole history: weeks, runs, steps, drift", action: s.onRow(s.showDetails)},
		{keys: "t", hint: "triage", help: "triage: incidents and causes, across all models", action: s.showTriage},
		{keys: "m", hint: "models", help: "every model's progress, and who is awaited", action: s.showModels},
		{keys: "!", help: "warnings about the input", action: s.showWarnings},
		{keys: "i", help: "hide or show the detail pane", action: func() { s.paneHidden = !s.paneHidden }},
		{keys: "p", help: "say which owner you are", action: s.askWho},
	}
}

func (s *rowsScreen) keys() []binding {
	if s.typing {
		return s.searchKeys()
	}
	return slices.Concat(s.decisionKeys(), s.screenKeys(), s.findingKeys(), s.cursor.keys(func() int { return len(s.listed) }), s.commonKeys())
}
