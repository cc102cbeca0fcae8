package jsonsyntax

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/jsontree"
)

// AddMember implements baseline.MemberEditor. A parent that is null becomes an object.
func (s Syntax) AddMember(text []byte, member baseline.NewMember) (baseline.Edit, error) {
	root, err := jsontree.Parse(text)
	if err != nil {
		return baseline.Edit{}, err
	}
	written := s.nulls(member)
	if bytes.Contains(text, []byte("\r\n")) {
		written = strings.ReplaceAll(written, "\n", "\r\n")
	}
	path := member.Path
	for depth, key := range slices.Backward(path) {
		parent := root.At(path[:depth]...)
		existing := parent.Get(key)
		switch {
		case existing.Kind() == jsontree.Null && depth < len(path)-1:
			return baseline.Edit(existing.Replace(written)), nil
		case existing.Exists():
			pointer := jsontree.Pointer(path[:depth+1]...)
			return baseline.Edit{}, fmt.Errorf("%s already holds something else; change it by hand", pointer)
		case parent.Kind() == jsontree.Object:
			return baseline.Edit(parent.Insert(key, written, member.Before...)), nil
		}
		written = "{" + jsontree.Quote(key) + ": " + written + "}"
	}
	return baseline.Edit{}, fmt.Errorf("it has no place for %s", jsontree.Pointer(path...))
}

// nulls spells a new member's value.
func (s Syntax) nulls(member baseline.NewMember) string {
	if member.Length == 0 {
		return "null"
	}
	for _, hint := range member.Hints {
		hinted, err := s.Parse([]byte(hint))
		if err == nil && hinted.AllNull() && !slices.ContainsFunc(hinted.Children, isNamed) {
			return string(hinted.Raw)
		}
	}
	return "[null" + strings.Repeat(", null", member.Length-1) + "]"
}

// isNamed is false of an element of a list, and of a member whose key is a number.
func isNamed(child baseline.Node) bool {
	_, err := strconv.ParseFloat(child.Key, 64)
	return err != nil
}

// RemoveMember implements baseline.MemberEditor.
func (Syntax) RemoveMember(text []byte, path []string) (baseline.Edit, error) {
	root, err := jsontree.Parse(text)
	if err != nil {
		return baseline.Edit{}, err
	}
	last := len(path) - 1
	return baseline.Edit(root.At(path[:last]...).Delete(path[last])), nil
}
