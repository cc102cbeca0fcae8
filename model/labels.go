package model

// Labels is what a run's file says of it beyond what plumbline reads: a table's other columns, or
// Go's configuration lines. Runs may share it.
type Labels []Label

// Label is one of those.
type Label struct {
	Name, Value string
	// Measured means that the column is read as a metric too.
	Measured bool
	// Varies means that the requests of this one run differ in it.
	Varies bool
}

// All lists the labels. Nil Labels have none.
func (l *Labels) All() []Label {
	if l == nil {
		return nil
	}
	return *l
}
