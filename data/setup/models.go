package setup

import (
	"bytes"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hmarr/codeowners"

	"plumbline/data/baseline"
	"plumbline/data/git"
	"plumbline/data/textfile"
)

// group is one [[model]] to write.
type group struct {
	name   string
	ids    []string
	owners []string
}

// groupModels gives each model id a group, shared by the variants of one model that are in one file.
func groupModels(documents []*baseline.Document, owners ownership) []*group {
	var groups []*group
	byID := map[string]*group{}
	for _, document := range documents {
		var inFile []*group
		for _, c := range document.Cases {
			g := byID[c.ModelID]
			if g == nil {
				at := slices.IndexFunc(inFile, func(other *group) bool {
					return document.Layout.Traits().HubModelIDs && family(other.ids[0]) == family(c.ModelID)
				})
				if at >= 0 {
					g = inFile[at]
					g.name = path.Base(family(c.ModelID))
				} else {
					g = &group{name: c.ModelID}
					if document.Layout.Traits().HubModelIDs {
						g.name = path.Base(c.ModelID)
					}
					groups = append(groups, g)
				}
				g.ids, byID[c.ModelID] = append(g.ids, c.ModelID), g
			}
			if !slices.Contains(inFile, g) {
				inFile = append(inFile, g)
				g.owners = slices.Compact(slices.Sorted(slices.Values(append(g.owners, owners.of(document.Path)...))))
			}
		}
	}
	names := map[string]int{}
	for _, g := range groups {
		names[g.name]++
	}
	for _, g := range groups {
		if names[g.name] > 1 {
			g.name = g.ids[0]
		}
	}
	return groups
}

// family cuts an id after the first two words of its name: Qwen/Qwen3-TTS-12Hz-Base gives Qwen/Qwen3-TTS.
func family(id string) string {
	publisher, name := path.Split(id)
	parts := strings.SplitN(name, "-", 3)
	return publisher + strings.Join(parts[:min(2, len(parts))], "-")
}

// ownership is a CODEOWNERS file. The zero ownership knows no owner.
type ownership struct {
	file, top string
	rules     codeowners.Ruleset
}

// readCodeowners reads the file from where GitHub looks for it. Like GitHub, it passes over lines that it cannot read.
func readCodeowners(dir string) (found ownership, notes []string) {
	top := git.WorkTree(dir)
	if top == "" {
		top, _ = filepath.Abs(dir)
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
	absolute, _ := filepath.Abs(file)
	relative, _ := filepath.Rel(o.top, absolute)
	if rule, err := o.rules.Match(filepath.ToSlash(relative)); err == nil && rule != nil {
		for _, owner := range rule.Owners {
			owners = append(owners, owner.String())
		}
	}
	return owners
}
