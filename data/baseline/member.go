package baseline

import "plumbline/data/jsontree"

// Member is a key on the way to metrics that are added or removed. Paths that begin alike share their members.
type Member struct {
	Key     string
	Members []*Member
	// Value is the text of a new member that has no members.
	Value string
	// IsElement marks an element of a list, which is known by the fields among its members.
	IsElement bool

	byKey  map[string]*Member
	onPath bool     // it is a metric or leads to one, and is no such field
	before []string // as in Target
	like   Node     // how it was written before, or how a neighbour is
	mayGo  bool     // once nothing but such fields is left in it
}

// grow returns the member at the end of a path, and makes those that are missing.
func (m *Member) grow(path ...string) *Member {
	for _, key := range path {
		if m.byKey == nil {
			m.byKey = map[string]*Member{}
		}
		if m.byKey[key] == nil {
			m.byKey[key] = &Member{Key: key}
			m.Members = append(m.Members, m.byKey[key])
		}
		m = m.byKey[key]
	}
	return m
}

// growPlace is grow for a metric. It gives each element on the way the fields that name it.
func (m *Member) growPlace(place Place) *Member {
	for level, labels := range place.Labels {
		for _, label := range labels {
			element := m.grow(place.Path[:level+1]...)
			element.IsElement = true
			element.grow(label.Path...).Value = label.Text
		}
	}
	for _, key := range place.Path {
		m = m.grow(key)
		m.onPath = true
	}
	return m
}

// imitate gives everything below a member its part of what that is like, and spells the labels.
func (m *Member) imitate(style Style) {
	for _, child := range m.Members {
		if child.like.Kind == Absent {
			child.like = m.like.At(child.Key)
		}
		for i := len(m.like.Children) - 1; i >= 0 && len(child.Members) > 0 && len(child.like.Children) == 0; i-- {
			child.like = m.like.Children[i] // a new level is like its last neighbour
		}
		if !child.onPath && len(child.Members) == 0 && !isBare(child.Value, child.like.Kind) {
			child.Value = style.Text(child.Value)
		}
		child.imitate(style)
	}
}

// isBare reports whether a label needs no quotes: it is a number or a boolean, as its neighbour's is.
func isBare(text string, kind Kind) bool {
	value, err := jsontree.Parse([]byte(text))
	return err == nil && value.Kind() == kind && (kind == Numeric || kind == Bool)
}
