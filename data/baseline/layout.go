package baseline

import (
	"plumbline/data/results"
	"plumbline/model"
)

// Layout is what the paths of a file mean: which model, case, load, hardware and metric each number is for.
// Results reach its cases by the names of their model and config, unless it is a MatchingLayout.
type Layout interface {
	// Read returns the file's cases, or ErrNotBaseline if the file is not laid out this way.
	Read(file File) ([]*Case, error)
	Traits() Traits
}

// MatchingLayout is a Layout that comes with a result format, and knows which load each of its runs belongs to.
type MatchingLayout interface {
	// NewMatcher takes the cases that this layout read, a test for the hardware labels in use,
	// and the other names under which a case has run.
	NewMatcher(cases []*Case, isHardware func(label string) bool, otherNames func(model.Name) []model.Name) Matcher
}

// File is a parsed file, before any layout has read it.
type File struct {
	Name string // with slashes
	Root Node
	// Restores is that of its syntax's Style.
	Restores bool
	// Referrers are the parts of other files whose cases this one holds; see ReferringLayout.
	Referrers []Node
}

// Traits is what holds for every file of a layout. Name and Shape are required.
type Traits struct {
	Name string
	// Shape describes its files to someone whose file fits no layout.
	Shape string
	// Marker is text that only its files hold. Without one, a file of another kind may fit the layout by chance.
	Marker string
	// Extensible means that its files can take any case, as NewNamedCase makes it.
	Extensible bool
	// IsResultName picks out the files that may lie among its baselines, and are not any.
	IsResultName func(name string) bool
	// ImpliedHardware is the hardware that its files and runs leave unsaid.
	ImpliedHardware string
	// HardwareAliases maps other labels for a hardware, in upper case, to its own.
	HardwareAliases map[string]string
	// Buckets, if set, are the only hardware labels that the files' own reader takes.
	// It then takes no metric beside a bucket either.
	Buckets []string
	// FileForEachHardware means that a hardware with a file of its own feeds no other, whatever that one lacks.
	FileForEachHardware bool
	// HubModelIDs means that its model ids are like Publisher/Family-Name-Variant.
	HubModelIDs bool
}

// Matcher finds the load that a run belongs to.
type Matcher interface {
	// Match never guesses between two loads. It returns the zero Match for a run of another format.
	Match(run results.RunIdentity) Match
}

// Match is where a run belongs.
type Match struct {
	Case     *Case
	Load     int
	Hardware string // as the run names it
	// Failure says why the run is not a sample of the load, although it belongs there.
	Failure string
	// Unmatched says why the run belongs to no load, or to several. Case is then nil.
	Unmatched string
	// Name is what a run that belongs to no load calls its test, and its case if it says. It may be zero.
	Name model.Name
	// Twins are the other cases with the same identity, which the run belongs to as well.
	Twins []Match
}
