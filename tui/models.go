package tui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
)

// modelsScreen is the release lead's view: every model's progress, and who is awaited.
type modelsScreen struct {
	*app
	cursor cursor
}

func (a *app) showModels() {
	a.push(&modelsScreen{app: a, cursor: cursor{at: max(0, slices.Index(a.Review.ModelNames(), a.rows.model))}})
}

func (s *modelsScreen) current() *review.ModelReview {
	s.cursor.moveTo(s.cursor.at, len(s.Review.Models))
	return s.Review.Models[s.cursor.at]
}

func (s *modelsScreen) ownKeys() []binding {
	return []binding{
		{keys: "enter", hint: "open", help: "open the model's rows", action: func() { s.rows.showModel(s.current().Name); s.pop() }},
		{keys: "s", hint: "sign", help: "sign the model, or skip it", action: func() { s.promptSign(s.current()) }},
		{keys: "t", hint: "triage", action: s.showTriage},
		{keys: "w", hint: "write", action: s.showPreview},
		{keys: "esc m", hint: "back", action: s.pop},
	}
}

func (s *modelsScreen) keys() []binding {
	return slices.Concat(s.ownKeys(), s.cursor.keys(func() int { return len(s.Review.Models) }), s.commonKeys())
}

func count(n int, look style) line {
	if n == 0 {
		look = faint
	}
	return look.of(strconv.Itoa(n))
}

func (s *modelsScreen) view(width, height int) []line {
	const roomy = 120
	var cells [][]line
	for _, m := range s.Review.Models {
		look := map[review.SignoffState]style{review.Signed: good, review.Stale: caution, review.Skipped: faint, review.NotNeeded: faint}[m.SignoffState()]
		standing := string(m.SignoffState()) + words.If(m.OnBehalf(), "*")
		if width >= roomy {
			standing = explain.SignoffStory(m)
		}
		cells = append(cells, []line{plain.of(m.Name), plain.of(strings.Join(m.Owners, " ")), progress(m),
			count(m.Tally.Loosened, bad), count(m.Tally.Kept, bad), look.of(standing)})
	}
	table := grid([]string{"MODEL~", "OWNERS~", "DECIDED>", "LOOSENED>", cmp.Or(words.If(width >= roomy, "REGRESSIONS KEPT>"), "KEPT>"), "SIGN-OFF" + words.If(width >= roomy, "~")}, cells, width-3)

	m := s.current()
	below := paragraphLines(slices.Concat(
		[]string{"Awaited: " + cmp.Or(strings.Join(s.Review.Awaited(), "; "), "nobody") + ".", "", m.Name + ": " + explain.SignoffStory(m)},
		explain.Consequences(m)), width-2)
	listHeight := clamp(len(cells), 1, height-3-min(len(below), height/4))
	lines := []line{rule(bold.of("Models"), nil, width), join(spaces(2), table[0])}
	from, to := s.cursor.visible(s.cursor.at, len(cells), listHeight)
	for i := from; i < to; i++ {
		s.onClick(0, width, len(lines), func() { s.cursor.at = i })
		lines = append(lines, highlighted(join(pointer(i == s.cursor.at), spaces(1), table[i+1]), i == s.cursor.at, width))
	}
	return slices.Concat(lines, []line{rule(nil, nil, width)}, indent(below, 1))
}
