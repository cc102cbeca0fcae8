package match

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/formats"
	"plumbline/data/results"
	"plumbline/model"
)

// FallbackHardware returns the hardware of runs and numbers that name none, where no default is configured.
// They have none, unless the project's own labels name the hardware that some layout leaves unsaid.
func (r Request) FallbackHardware(labelsInUse []string) string {
	for _, layout := range formats.Baselines().Layouts {
		implied := layout.Traits().ImpliedHardware
		isImplied := func(label string) bool {
			return strings.EqualFold(r.CanonicalHardware(label), r.CanonicalHardware(implied))
		}
		if implied != "" && (isImplied(r.Hardware) || slices.ContainsFunc(labelsInUse, isImplied)) {
			return implied
		}
	}
	return ""
}

// naming is the configuration, with the layouts' aliases too.
type naming struct {
	*config.Config
	request Request
	assumed string // if set, it is the default hardware
}

func (r Request) naming() naming { return naming{Config: r.Config, request: r} }

func (n naming) CanonicalHardware(label string) string { return n.request.CanonicalHardware(label) }

func (n naming) DefaultHardware(modelID string) string {
	return cmp.Or(n.assumed, n.Config.DefaultHardware(modelID))
}

// chooseHardware notes the labels in use, and makes --hardware the default if no baseline is for it.
func (p *planner) chooseHardware() {
	p.Hardware = p.config.CanonicalHardware(p.Hardware)
	p.assumed = p.Hardware
	p.buckets = map[string]baseline.Buckets{}
	labels := map[string]bool{}
	for _, c := range p.cases {
		layout := c.Document.Traits.Name
		if p.buckets[layout] == nil {
			p.buckets[layout] = baseline.Buckets{}
		}
		for _, bucket := range c.Buckets() {
			if bucket != "" {
				labels[bucket], p.buckets[layout][bucket] = true, true
			}
			if p.assumed != "" && strings.EqualFold(c.Hardware(bucket, p.config), p.assumed) {
				p.assumed = ""
			}
		}
	}
	for subject, placed := range p.placed {
		labels[cmp.Or(placed.Hardware, subject.ImpliedHardware)] = true
	}
	p.fallback = p.FallbackHardware(sortedKeys(labels))
	p.namer = baseline.NewNamer(p.cases, naming{p.Config, p.Request, p.assumed})
}

// bucketsInUse returns the labels in all files of the case's layout.
func (b *caseBuilder) bucketsInUse() baseline.Buckets {
	return b.buckets[b.baselineCase.Document.Traits.Name]
}

// hardwareRuns holds one case's runs, by hardware and then by load. The hardware "" is unknown.
type hardwareRuns map[string][][]*results.Result

func (h hardwareRuns) labels() []string { return slices.Sorted(maps.Keys(h)) }

// join files the runs of one hardware under another.
func (h hardwareRuns) join(from, to string) {
	if h[to] == nil {
		h[to] = make([][]*results.Result, len(h[from]))
	}
	for load, runs := range h[from] {
		h[to][load] = append(h[to][load], runs...)
	}
	delete(h, from)
}

// spelling returns the first label that differs from one only in case, or else that one.
func (h hardwareRuns) spelling(wanted string) string {
	first := ""
	for label := range h {
		if strings.EqualFold(label, wanted) && (first == "" || label < first) {
			first = label
		}
	}
	return cmp.Or(first, wanted)
}

// hardwareOfUnnamed returns what runs that name no hardware count as, where nothing configures a default.
// If a [[layout]]'s files or the other runs name several kinds, only --hardware can say which.
func (b *caseBuilder) hardwareOfUnnamed(runs hardwareRuns) string {
	if b.baselineCase.Room == nil {
		return b.fallback
	}
	isChosen := func(label string) bool { return strings.EqualFold(label, b.Hardware) }
	if b.Hardware != "" && !slices.ContainsFunc(runs.labels(), isChosen) {
		return b.Hardware
	}
	othersNameTheirs := len(runs) > 1
	if len(b.bucketsInUse()) > 1 || othersNameTheirs {
		return ""
	}
	return b.fallback
}

// fileUnderDefault moves the runs that name no hardware to the default, if there is one. A default that
// only --hardware gave does not take them where other runs name it outright. Labels that differ in case are joined too.
func (b *caseBuilder) fileUnderDefault(runs hardwareRuns) {
	implied := b.baselineCase.Document.Traits.ImpliedHardware
	label := cmp.Or(b.config.DefaultHardware(b.baselineCase.ModelID), implied, b.hardwareOfUnnamed(runs))
	label = b.config.CanonicalHardware(label)
	if b.assumed != "" && runs[b.assumed] == nil && slices.Contains(b.baselineCase.Buckets(), "") {
		label = b.assumed
	}
	if label != "" && runs[""] != nil {
		runs.join("", label)
	}
	for label := range runs {
		if first := runs.spelling(label); first != label {
			runs.join(label, first)
		}
	}
}

// hardwareFor returns the hardware whose runs feed a bucket. A number for no
// particular hardware takes whichever the window's runs are on, if that is only one and has no bucket.
func (b *caseBuilder) hardwareFor(bucket string, runs hardwareRuns) string {
	if wanted := b.namer.Hardware(b.baselineCase, bucket); wanted != "" {
		return runs.spelling(wanted)
	}
	if only := b.onlyHardwareInWindow(runs); !b.hasBucketFor(only) {
		return only
	}
	return ""
}

// hasBucketFor reports whether the case, a twin or a whole file keeps numbers of their own for a hardware.
func (b *caseBuilder) hasBucketFor(label string) bool {
	buckets := b.baselineCase.Buckets()
	for _, twin := range b.twins[b.baselineCase] {
		buckets = append(buckets, twin.Buckets()...)
	}
	if b.baselineCase.Document.Traits.FileForEachHardware {
		buckets = append(buckets, sortedKeys(b.bucketsInUse())...)
	}
	return slices.ContainsFunc(buckets, func(bucket string) bool {
		return bucket != "" && strings.EqualFold(b.namer.Hardware(b.baselineCase, bucket), label)
	})
}

// onlyHardwareInWindow returns "" if the window has runs on several kinds of hardware.
// Hardware with a bucket of its own, or that has only lately joined, does not make several.
// Unknown hardware counts only where there is no other, and no fallback.
func (b *caseBuilder) onlyHardwareInWindow(runs hardwareRuns) string {
	inWindow := func(result *results.Result) bool { return b.archive.Window.Holds(result.Build) }
	labels := slices.DeleteFunc(runs.labels(), func(label string) bool {
		return !slices.ContainsFunc(slices.Concat(runs[label]...), inWindow)
	})
	if len(labels) == 0 { // the case has stopped, and keeps its history
		labels = runs.labels()
	}
	if len(labels) > 1 || b.fallback != "" {
		labels = slices.DeleteFunc(labels, func(label string) bool { return label == results.UnknownHardware })
	}
	if len(labels) > 1 {
		labels = withoutNewcomers(slices.DeleteFunc(labels, b.hasBucketFor), runs)
	}
	switch len(labels) {
	case 0:
		return b.fallback
	case 1:
		return labels[0]
	}
	return ""
}

// withoutNewcomers leaves out the hardware whose runs began a week or more after another's.
func withoutNewcomers(labels []string, runs hardwareRuns) []string {
	const week = 7
	began := map[string]model.Date{}
	for _, label := range labels {
		for _, result := range slices.Concat(runs[label]...) {
			began[label] = min(cmp.Or(began[label], result.Build.Date), result.Build.Date)
		}
	}
	return model.Without(labels, func(label string) bool {
		return slices.ContainsFunc(labels, func(other string) bool { return began[other]+week <= began[label] })
	})
}
