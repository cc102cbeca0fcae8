package baseline

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"plumbline/data/textfile"
	"plumbline/model"
)

// Target is the state that a baseline should be in.
type Target struct {
	Ref    *model.BaselineRef
	Value  model.Number // absent: null, or no number at all if Remove is set
	Remove bool
	Before []string // if it has to be inserted, it goes before the first of these keys that is there
}

// Holds reports whether the document is in the target's state.
func (d *Document) Holds(target Target) bool {
	number := d.Find(target.Ref)
	if target.Remove {
		return number == nil || number.isSlot() && !number.Value.Known
	}
	return number != nil && number.Value == target.Value
}

// Edited returns the document in the targets' states. Only the bytes of those numbers
// change, and those of a member that is added or removed.
func (d *Document) Edited(targets []Target) (*Document, error) {
	steps := []func(*Document, []Target) (*Document, error){nestFlat, addMissing, setValues, removeUnwanted, d.verify}
	edited := d
	for _, step := range steps {
		var err error
		edited, err = step(edited, targets)
		if err != nil {
			return nil, fmt.Errorf("cannot edit %s: %w", d.Path, err)
		}
	}
	return edited, nil
}

func setValues(d *Document, targets []Target) (*Document, error) {
	var edits []Edit
	edited := map[*Number]bool{}
	showsDecimalComma := sync.OnceValue(d.showsDecimalComma)
	for _, target := range targets {
		number := d.Find(target.Ref)
		if number == nil || target.Remove && !number.isSlot() {
			continue
		}
		value, hint := target.written(number)
		isNullForUnset := value.Known && number.node.Kind == Null // addMissing has just inserted it
		if number.Value == target.Value && !isNullForUnset {
			continue
		}
		if edited[number] {
			return nil, fmt.Errorf("two rows name %s", number.Location())
		}
		if number.Aliased() {
			return nil, fmt.Errorf("%s %s", number.Location(), AliasedAdvice)
		}
		edited[number] = true
		old := *number.node
		if old.DecimalComma && !showsDecimalComma() { // the comma was that of a name, such as 0,1
			old.DecimalComma = false
			old.MarkMayGroup = true
		}
		edit := Edit{Start: old.Start, End: old.End(), Text: d.syntax.Spell(value, old, hint)}
		if edit.Text == "" {
			edit.Start -= int(number.node.Lead)
		}
		edits = append(edits, edit)
	}
	return d.spliced(edits...)
}

// showsDecimalComma reports whether one of the baselines themselves is written with a comma.
func (d *Document) showsDecimalComma() bool {
	for _, number := range d.numbers {
		if bytes.Contains(number.node.Raw, []byte(",")) {
			return true
		}
	}
	return false
}

// AliasedAdvice ends a sentence about a number that is Aliased.
const AliasedAdvice = "is used again through a YAML alias, so one edit would change both; write each out"

// written returns the value to write for the target. Where that restores the baseline that the review froze, the hint
// is its old spelling, such as 1.50, or 0.0 for a layout's unset value.
func (t Target) written(number *Number) (value model.Number, hint string) {
	if t.Value != t.Ref.Baseline {
		return t.Value, ""
	}
	if !t.Value.Known && looksNumeric(t.Ref.Spelling) {
		return number.Unset, t.Ref.Spelling
	}
	return t.Value, cmp.Or(t.Ref.Spelling, t.Value.String())
}

// verify refuses an edited version that is not in the targets' states, or that the files' own reader would reject.
func (d *Document) verify(edited *Document, targets []Target) (*Document, error) {
	for _, target := range targets {
		if !edited.Holds(target) {
			return nil, fmt.Errorf("%s does not fit the file as it is now", target.Ref.Title())
		}
	}
	for _, c := range edited.Cases {
		if c.mixesLevels() && !slices.ContainsFunc(d.cases[c.Name()], (*Case).mixesLevels) {
			const mixed = "%s would have metrics beside hardware buckets, which %s rejects; " +
				"run `plumbline start --refresh`, and decide again"
			return nil, fmt.Errorf(mixed, c.Test, d.Traits.Name)
		}
	}
	return edited, nil
}

// spliced makes the edits, and reads the file again.
func (d *Document) spliced(edits ...Edit) (*Document, error) {
	if len(edits) == 0 {
		return d, nil
	}
	if same, err := textfile.EncodeLike(d.Raw, d.text); err != nil || !bytes.Equal(same, d.Raw) {
		return nil, errors.New("its encoding cannot be kept; save it as UTF-8")
	}
	raw, err := textfile.EncodeLike(d.Raw, splice(d.text, edits))
	if err != nil {
		return nil, err
	}
	edited, err := d.formats.Parse(d.Name, d.Path, raw)
	if errors.Is(err, ErrNotBaseline) {
		return nil, errors.New("without its last number it would be no baseline file; keep one, or delete the file")
	}
	if fault, isFault := errors.AsType[*textfile.Fault](err); isFault {
		return nil, fmt.Errorf("it could not be read with the new value (%s); decide on another", fault.Cause)
	}
	return edited, err
}
