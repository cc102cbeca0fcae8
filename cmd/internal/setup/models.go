package setup

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/hmarr/codeowners"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/paths"
	"plumbline/data/textfile"
	"plumbline/model"
)

// groupModels gives each model id a [[model]], shared by the variants of one model that are in one file.
func groupModels(documents []*baseline.Document, owners ownership) []*config.Model {
	var models []*config.Model
	byID := map[string]*config.Model{}
	for _, document := range documents {
		byFamily, ownersOfFile := map[string]*config.Model{}, owners.of(document.Path)
		for _, c := range document.Cases {
			id, name, kin := c.ModelID, c.ModelID, c.ModelID
			if document.Traits.HubModelIDs {
				name, kin = path.Base(id), family(id)
			}
			switch m := byFamily[kin]; {
			case byID[id] != nil:
			case m != nil:
				m.Name = path.Base(kin)
				m.Match = append(m.Match, id)
				byID[id] = m
			default:
				byID[id] = &config.Model{Name: name, Match: config.Strings{id}}
				models = append(models, byID[id])
			}
			m := byID[id]
			m.Owners = model.SortedSet(append(m.Owners, ownersOfFile...))
			byFamily[kin] = cmp.Or(byFamily[kin], m)
		}
	}
	namesakes := map[string]int{}
	for _, m := range models {
		namesakes[m.Name]++
	}
	for _, m := range models {
		if namesakes[m.Name] > 1 {
			m.Name = m.Match[0]
		}
	}
	return models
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
func (d *draft) readCodeowners() ownership {
	for _, name := range []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"} {
		text, err := textfile.ReadText(filepath.Join(d.top, name))
		if err != nil && !errors.Is(err, textfile.ErrEncoding) { // a comment may have any bytes
			continue
		}
		found := ownership{file: name, top: d.top}
		for number, line := range bytes.Split(text, []byte("\n")) {
			rules, err := codeowners.ParseFile(bytes.NewReader(line))
			if err != nil {
				d.warn(fmt.Sprintf("%s:%d could not be read, and gives no owners", name, number+1))
			}
			found.rules = append(found.rules, rules...)
		}
		return found
	}
	return ownership{}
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
