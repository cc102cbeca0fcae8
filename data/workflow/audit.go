package workflow

import (
	"slices"

	"plumbline/model"
	"plumbline/model/audit"
)

// Audit compares two sets of baselines. Each name is a folder, a file or a git revision.
func (p *Project) Audit(oldName, newName string) (audit.Result, error) {
	request, err := p.flagsOnly()
	if err != nil {
		return audit.Result{}, err
	}
	oldFiles, newFiles, err := request.Sides(oldName, newName)
	if err != nil {
		return audit.Result{}, err
	}
	if len(oldFiles) == 0 {
		p.Listener.Warn(model.Warning{Message: oldName + " has no baseline file, so every number counts as added; " +
			"if the files moved, give --baselines for both places"})
	}
	oldGates, newGates := request.Gates(oldFiles, newFiles)
	var names []string
	for _, gate := range slices.Concat(oldGates, newGates) {
		names = append(names, gate.Model)
	}
	slices.Sort(names)
	if names, err = model.PickModels(p.Inputs.Models, slices.Compact(names)); err != nil {
		return audit.Result{}, err
	}
	return audit.Compare(oldGates, newGates).Within(names, request.CanonicalHardware(p.Inputs.Hardware)), nil
}
