package workflow

import (
	"slices"

	"plumbline/data/gather"
	"plumbline/data/git"
	"plumbline/model"
	"plumbline/model/audit"
)

// Audit compares two sets of baselines: two folders, files or git revisions, or the ends of one range of revisions.
func (p *Project) Audit(sides []string) (audit.Result, error) {
	request, err := p.flagsOnly()
	if err != nil {
		return audit.Result{}, err
	}
	compared, err := readSides(request, sides)
	if err != nil {
		return audit.Result{}, err
	}
	for _, unread := range compared.Unread {
		p.Listener.Warn(model.Warning{Message: unread.String()})
	}
	if len(compared.Old)+len(compared.Unread) == 0 {
		p.Listener.Warn(model.Warning{Message: "the old side has no baseline file, so every number counts as added; " +
			"if the files moved, give --baselines for both places"})
	}
	oldGates, newGates := request.Gates(compared.Old, compared.New)
	compared.KeepOwnDirections(oldGates, newGates)
	var names []string
	for _, gate := range slices.Concat(oldGates, newGates) {
		names = append(names, gate.Model)
	}
	slices.Sort(names)
	if names, err = model.PickModels(p.Inputs.Models, slices.Compact(names)); err != nil {
		return audit.Result{}, err
	}
	result := audit.Compare(oldGates, newGates).Within(names, request.CanonicalHardware(p.Inputs.Hardware))
	result.Unread = compared.Unread
	result.Gate = request.Config.Gate.Enforcement()
	return result, nil
}

func readSides(request gather.Request, sides []string) (gather.Compared, error) {
	if len(sides) == 2 {
		return request.ReadSides(sides[0], sides[1])
	}
	old, new, err := git.SplitRange(sides[0])
	if err != nil {
		return gather.Compared{}, err
	}
	return request.ReadRevisions(old, new)
}
