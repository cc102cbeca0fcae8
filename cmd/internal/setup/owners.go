package setup

import (
	"bytes"
	"fmt"
	"path/filepath"

	"github.com/hmarr/codeowners"

	"plumbline/data/git"
	"plumbline/data/paths"
	"plumbline/data/textfile"
)

// ownership is a CODEOWNERS file. The zero ownership knows no owner.
type ownership struct {
	file, top string
	rules     codeowners.Ruleset
}

// readCodeowners reads the file from where GitHub looks for it.
// Like GitHub, it passes over lines that it cannot read.
func readCodeowners(dir string) (found ownership, notes []string) {
	top := git.WorkTree(dir)
	if top == "" {
		top, _ = paths.Abs(dir)
	}
	for _, name := range []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"} {
		raw, err := textfile.Read(filepath.Join(top, name))
		if err != nil {
			continue
		}
		found = ownership{file: name, top: top}
		text, _ := textfile.Decode(raw)
		for number, line := range bytes.Split(text, []byte("\n")) {
			rules, err := codeowners.ParseFile(bytes.NewReader(line))
			if err != nil {
				notes = append(notes, fmt.Sprintf("%s:%d could not be read, and gives no owners", name, number+1))
			}
			found.rules = append(found.rules, rules...)
		}
		break
	}
	return found, notes
}

func (o ownership) of(file string) (owners []string) {
	absolute, _ := paths.Abs(file)
	relative, _ := filepath.Rel(o.top, absolute)
	if rule, err := o.rules.Match(filepath.ToSlash(relative)); err == nil && rule != nil {
		for _, owner := range rule.Owners {
			owners = append(owners, owner.String())
		}
	}
	return owners
}
