package setup

import (
	"path"
	"slices"
	"strings"

	"plumbline/data/baseline"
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
		hubIDs := document.Traits.HubModelIDs
		var inFile []*group
		for _, c := range document.Cases {
			g := byID[c.ModelID]
			if g == nil && hubIDs {
				g = joinFamily(inFile, c.ModelID)
			}
			if g == nil {
				g = newGroup(c.ModelID, hubIDs)
				groups = append(groups, g)
			}
			byID[c.ModelID] = g
			if !slices.Contains(inFile, g) {
				inFile = append(inFile, g)
				g.addOwners(owners.of(document.Path))
			}
		}
	}
	separateNamesakes(groups)
	return groups
}

func newGroup(id string, isHubID bool) *group {
	if isHubID {
		return &group{name: path.Base(id), ids: []string{id}}
	}
	return &group{name: id, ids: []string{id}}
}

// joinFamily adds an id to the group of its family, and returns that; nil if there is none.
func joinFamily(groups []*group, id string) *group {
	for _, g := range groups {
		if family(g.ids[0]) == family(id) {
			g.name = path.Base(family(id))
			g.ids = append(g.ids, id)
			return g
		}
	}
	return nil
}

func (g *group) addOwners(owners []string) {
	g.owners = append(g.owners, owners...)
	slices.Sort(g.owners)
	g.owners = slices.Compact(g.owners)
}

// separateNamesakes calls groups that would share a name by their first id.
func separateNamesakes(groups []*group) {
	names := map[string]int{}
	for _, g := range groups {
		names[g.name]++
	}
	for _, g := range groups {
		if names[g.name] > 1 {
			g.name = g.ids[0]
		}
	}
}

// family cuts an id after the first two words of its name: Qwen/Qwen3-TTS-12Hz-Base gives Qwen/Qwen3-TTS.
func family(id string) string {
	publisher, name := path.Split(id)
	parts := strings.SplitN(name, "-", 3)
	return publisher + strings.Join(parts[:min(2, len(parts))], "-")
}
