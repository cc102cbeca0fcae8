package model

import (
	"cmp"
	"fmt"
	"slices"

	"plumbline/model/words"
)

// Name is the Test and Case of an Address. Without a Case, it stands for every case of the test.
// In a plain baseline file, the test is a model's id and the case is a config.
type Name struct {
	Test string `json:"test"`
	Case string `json:"case,omitempty"`
}

// Name is the part of the address that a rename changes.
func (a Address) Name() Name { return Name{a.Test, a.Case} }

// Own is what the name's bearer is called: the case, or else the test.
func (n Name) Own() string { return cmp.Or(n.Case, n.Test) }

// Rename says that a test or a case went on under another name.
type Rename struct {
	Old Name `json:"old"`
	New Name `json:"new"`
}

// Question asks whether the rename took place. It is the same for a config that several models have.
func (r Rename) Question() string {
	return fmt.Sprintf("Is %q the same test as %q?", r.New.Own(), r.Old.Own())
}

// Command is the one that answers yes.
func (r Rename) Command() string {
	return "plumbline rename " + words.ShellQuote(r.Old.Own()) + " " + words.ShellQuote(r.New.Own())
}

// Warning puts the question to those who do not have the screen open.
func (r Rename) Warning() Warning {
	const answer = "%s `%s` says yes, and carries its history over; add --no if it is not"
	return Warning{Message: fmt.Sprintf(answer, r.Question(), r.Command()), Topic: r.Question()}
}

// Reversed swaps the two names.
func (r Rename) Reversed() Rename { return Rename{Old: r.New, New: r.Old} }

// of returns what the rename makes of a name; the name itself if that is another's.
func (r Rename) of(name Name) Name {
	switch {
	case r.Old == name:
		return r.New
	case r.Old.Case == "" && r.Old.Test == name.Test:
		return Name{r.New.Test, name.Case}
	}
	return name
}

// Renames is what a project knows of its renames. The zero Renames knows none.
type Renames struct {
	Same []Rename
	// Different holds the pairs of which somebody said that they are two tests.
	Different []Rename
}

// Answers reports whether it is known if two names are one test's.
func (r Renames) Answers(question Rename) bool {
	isDifferent := slices.Contains(r.Different, question) || slices.Contains(r.Different, question.Reversed())
	return isDifferent || slices.Contains(r.Others(question.Old), question.New)
}

// Others returns the earlier and later names of a test or a case, the nearest first.
func (r Renames) Others(name Name) []Name {
	if len(r.Same) == 0 {
		return nil
	}
	names := []Name{name}
	for i := 0; i < len(names); i++ {
		for _, rename := range r.Same {
			for _, other := range []Name{rename.of(names[i]), rename.Reversed().of(names[i])} {
				if !slices.Contains(names, other) {
					names = append(names, other)
				}
			}
		}
	}
	return names[1:]
}

// Newest returns the one name under which a test's runs are shown, whichever of its names is given.
// That is the name that was never renamed or, if a rename was taken back, the first in the alphabet.
func (r Renames) Newest(name Name) Name {
	if len(r.Same) == 0 {
		return name
	}
	laterRenames := func(name Name) int {
		return Count(r.Same, func(rename Rename) bool { return rename.of(name) != name })
	}
	return slices.MinFunc(append(r.Others(name), name), func(a, b Name) int {
		return cmp.Or(laterRenames(a)-laterRenames(b), cmp.Compare(a.Test, b.Test), cmp.Compare(a.Case, b.Case))
	})
}

// Addresses returns the row's address, and then those that it has under its other names.
func (r *Row) Addresses() []Address {
	addresses := []Address{r.Address}
	for _, name := range r.OtherNames {
		other := r.Address
		other.Test, other.Case = name.Test, name.Case
		addresses = append(addresses, other)
	}
	return addresses
}
