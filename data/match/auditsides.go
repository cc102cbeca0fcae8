package match

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/git"
	"plumbline/data/paths"
	"plumbline/model/audit"
	"plumbline/model/words"
)

// Compared is the two sets of baselines that an audit compares. They include the files that a number moved from or to.
type Compared struct {
	Old, New []*baseline.Document
	Unread   []audit.Unread
	// A revision is "" if that side is on disk.
	OldRevision, NewRevision string

	oldConfig, newConfig *config.Config
}

// ReadSides loads both sides of an audit. Each is a folder, a file, or a git revision.
func (r Request) ReadSides(oldName, newName string) (Compared, error) {
	// Names that are both on disk are never taken for revisions.
	mayBeRevision := !paths.Exists(oldName) || !paths.Exists(newName)
	return r.readSides(oldName, newName, mayBeRevision)
}

// ReadRevisions is ReadSides for names that are revisions, even where folders have them too.
func (r Request) ReadRevisions(oldName, newName string) (Compared, error) {
	return r.readSides(oldName, newName, true)
}

func (r Request) readSides(oldName, newName string, mayBeRevision bool) (Compared, error) {
	old, err := r.openSide(oldName, mayBeRevision)
	if err != nil {
		return Compared{}, err
	}
	defer old.close()
	new, err := r.openSide(newName, mayBeRevision)
	if err != nil {
		return Compared{}, err
	}
	defer new.close()
	old.borrowRoots(new)
	new.borrowRoots(old)
	r.declare(old, new)
	r.declare(new, old)
	if err := cmp.Or(old.load(r.Formats()), new.load(r.Formats())); err != nil {
		return Compared{}, err
	}
	if len(old.Documents)+len(new.Documents)+len(old.Unread)+len(new.Unread) == 0 {
		const none = "neither %s nor %s has a baseline file; say where they are with --baselines"
		return Compared{}, fmt.Errorf(none, oldName, newName)
	}
	if old.isOneFile() && new.isOneFile() { // two files are one file, whatever they are called
		old.Documents[0], err = old.Documents[0].Renamed(new.Documents[0].Name)
		if err != nil {
			return Compared{}, err
		}
	}
	differing, err := differences(old, new)
	if err != nil {
		return Compared{}, err
	}
	unread := append(unreadOf(old, new, differing), changedPassedOver(old, new)...)
	return Compared{
		OldRevision: old.revision(),
		NewRevision: new.revision(),
		Old:         slices.Concat(old.Documents, old.movedFiles(r.Formats(), new, differing)),
		New:         slices.Concat(new.Documents, new.movedFiles(r.Formats(), old, differing)),
		Unread:      unread,
		oldConfig:   cmp.Or(old.config, r.Config),
		newConfig:   cmp.Or(new.config, r.Config),
	}, nil
}

func (r Request) openSide(name string, mayBeRevision bool) (*side, error) {
	switch {
	case mayBeRevision && git.IsRevision(name):
		return r.revisionSide(name)
	case !paths.Exists(name):
		const unknown = "%s is neither a folder nor a revision of this repository; check the name, or fetch it"
		return nil, fmt.Errorf(unknown, name)
	case mayBeRevision && meansWorkTree(name):
		return r.workTreeSide(name), nil
	}
	return r.folderSide(name), nil
}

func (s *side) isOneFile() bool { return len(s.Documents) == 1 && s.Documents[0].Path == s.name }

// borrowRoots looks where the other side's configuration says, if nothing else names this side's baselines.
func (s *side) borrowRoots(other *side) {
	if len(s.roots) == 0 && other.tree != nil {
		for _, root := range other.roots {
			s.roots = append(s.roots, filepath.Join(s.top, root))
		}
	}
}

// Audit says what differs between the two sides.
func (r Request) Audit(compared Compared) audit.Result {
	result := audit.Compare(r.gates(compared))
	result.Enforcement = r.Config.Gate.Enforcement()
	result.Unread = slices.Clip(compared.Unread)
	for _, change := range baseline.UnreadChanges(compared.Old, compared.New) {
		if !change.Settings || !result.ReworksFile(change.File) {
			cause := "a number that its layout does not know differs at " + words.Some(change.Pointers, 3, ", ")
			result.Unread = append(result.Unread, audit.Unread{File: change.File, Cause: cause, Changed: true})
		}
	}
	return result
}

func (r Request) gates(compared Compared) (old, new []audit.Gate) {
	old = r.gatesOf(compared.Old)
	new = r.gatesOf(compared.New)
	compared.keepOwnDirections(old, new)
	giveUnits(old, compared.oldConfig)
	giveUnits(new, compared.newConfig)
	var labels []string
	for _, gate := range slices.Concat(old, new) {
		labels = append(labels, gate.Hardware)
	}
	// With a fallback, a number that moves into that hardware's bucket is still the same number.
	fallback := r.FallbackHardware(labels)
	for _, gates := range [][]audit.Gate{old, new} {
		for i := range gates {
			gates[i].Hardware = cmp.Or(gates[i].Hardware, fallback)
		}
	}
	return old, new
}

// keepOwnDirections gives each side's gates the direction that its own configuration does, where those differ.
// A change that turns a metric round can then not pass a loosening off as a tightening.
func (c Compared) keepOwnDirections(old, new []audit.Gate) {
	direct := func(gates []audit.Gate, own, other *config.Config) {
		for i, gate := range gates {
			if better := own.Direction(gate.Metric); better != "" && better != other.Direction(gate.Metric) {
				gates[i].Better = better
			}
		}
	}
	direct(old, c.oldConfig, c.newConfig)
	direct(new, c.newConfig, c.oldConfig)
}

// giveUnits lets a metric's name win over a [[metric]] table, and that over the layout.
func giveUnits(gates []audit.Gate, own *config.Config) {
	for i, gate := range gates {
		if unit, isKnown := own.Unit(gate.Metric); isKnown {
			gates[i].Unit = unit.Name
		}
	}
}

// RulesDiffer reports whether the two sides' configurations would propose by different rules.
func (c Compared) RulesDiffer() bool { return !c.oldConfig.HasRulesOf(c.newConfig) }

// gatesOf labels the moved files apart, so that they change no other label.
func (r Request) gatesOf(documents []*baseline.Document) []audit.Gate {
	r.Config = r.withSourceDirections(documents)
	moved := slices.DeleteFunc(slices.Clone(documents), func(d *baseline.Document) bool { return !d.Moved })
	return slices.Concat(baseline.Gates(WithoutMoved(documents), r.naming()), baseline.Gates(moved, r.naming()))
}
