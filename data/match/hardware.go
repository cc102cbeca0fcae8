package match

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/model"
)

// CanonicalHardware resolves an alias: the configuration's, or else one that a layout brings.
func (r Request) CanonicalHardware(label string) string { return r.query().CanonicalHardware(label) }

// naming is the configuration, with the layouts' aliases too.
type naming struct {
	*config.Config
	request Request
}

func (n naming) CanonicalHardware(label string) string { return n.request.CanonicalHardware(label) }

func (r Request) naming() naming { return naming{r.Config, r} }

// FallbackHardware returns the hardware of runs and numbers that name none, where no default is configured.
// They have none, unless the project's own labels name the hardware that some layout leaves unsaid.
func (r Request) FallbackHardware(labelsInUse []string) string {
	for _, layout := range r.Formats().Layouts {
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

// hardwareInUse lists the labels of the files' buckets, and of the runs.
func (p *placer) hardwareInUse() []string {
	labels := map[string]bool{}
	for _, c := range p.cases {
		for _, bucket := range c.Buckets() {
			labels[bucket] = true
		}
	}
	for subject, placed := range p.placed {
		labels[cmp.Or(placed.Hardware, subject.ImpliedHardware)] = true
	}
	return sortedKeys(labels)
}

// assumedNaming is a naming with another default hardware.
type assumedNaming struct {
	baseline.Naming
	hardware string
}

func (a assumedNaming) DefaultHardware(string) string { return a.hardware }

// chooseHardware makes --hardware the default, if no baseline is for it.
func (p *planner) chooseHardware() {
	p.namer = baseline.NewNamer(p.cases, p.config)
	p.Hardware = p.config.CanonicalHardware(p.Hardware)
	if p.Hardware == "" || slices.ContainsFunc(p.cases, p.hasChosenHardware) {
		return
	}
	p.assumed = p.Hardware
	p.namer = baseline.NewNamer(p.cases, assumedNaming{p.config, p.assumed})
}

func (p *planner) hasChosenHardware(c *baseline.Case) bool {
	return slices.ContainsFunc(c.Buckets(), func(bucket string) bool {
		return strings.EqualFold(p.namer.Hardware(c, bucket), p.Hardware)
	})
}

// hardwareRuns holds one case's runs, by hardware and then by load. The hardware "" is unknown.
type hardwareRuns map[string][][]*results.Result

func (h hardwareRuns) labels() []string { return slices.Sorted(maps.Keys(h)) }

// joinSpellings puts together the runs whose hardware differs only in case, under the first of those labels.
func (h hardwareRuns) joinSpellings() {
	first := map[string]string{}
	for _, label := range h.labels() {
		kept, known := first[strings.ToLower(label)]
		if !known {
			first[strings.ToLower(label)] = label
			continue
		}
		for load, runs := range h[label] {
			h[kept][load] = append(h[kept][load], runs...)
		}
		delete(h, label)
	}
}

// hardwareOfUnnamed returns what runs that name no hardware count as, where nothing configures a default.
// Among files or runs of several kinds of hardware that no built-in layout ranks, only --hardware can say.
func (b *caseBuilder) hardwareOfUnnamed(runs hardwareRuns) string {
	if b.baselineCase.Room == nil {
		return b.fallback
	}
	isChosen := func(label string) bool { return strings.EqualFold(label, b.Hardware) }
	if b.Hardware != "" && !slices.ContainsFunc(runs.labels(), isChosen) {
		return b.Hardware
	}
	othersNameTheirs := len(runs) > 1
	if len(b.buckets[layoutName(b.baselineCase)]) > 1 || othersNameTheirs {
		return ""
	}
	return b.fallback
}

// fileUnderDefault moves the runs that name no hardware to the default, if there is one. A default that
// only --hardware gave does not take them where other runs name it outright.
func (b *caseBuilder) fileUnderDefault(runs hardwareRuns) {
	implied := b.baselineCase.Document.Traits.ImpliedHardware
	label := cmp.Or(b.config.DefaultHardware(b.baselineCase.ModelID), implied, b.hardwareOfUnnamed(runs))
	label = b.config.CanonicalHardware(label)
	if b.assumed != "" && runs[b.assumed] == nil && slices.Contains(b.baselineCase.Buckets(), "") {
		label = b.assumed
	}
	if label == "" || runs[""] == nil {
		return
	}
	if runs[label] == nil {
		runs[label] = make([][]*results.Result, len(b.baselineCase.Loads))
	}
	for load, unnamed := range runs[""] {
		runs[label][load] = append(runs[label][load], unnamed...)
	}
	delete(runs, "")
}

// hardwareFor returns the hardware whose runs feed a bucket. A number for no
// particular hardware takes whichever the window's runs are on, if that is only one and has no bucket.
func (b *caseBuilder) hardwareFor(bucket string, runs hardwareRuns) string {
	wanted := b.namer.Hardware(b.baselineCase, bucket)
	if wanted == "" {
		if only := b.onlyHardwareInWindow(runs); !b.hasBucketFor(only) {
			return only
		}
		return ""
	}
	if runs[wanted] == nil {
		for _, label := range runs.labels() {
			if strings.EqualFold(label, wanted) {
				return label
			}
		}
	}
	return wanted
}

// hasBucketFor reports whether the case, a twin or a whole file keeps numbers of their own for a hardware.
func (b *caseBuilder) hasBucketFor(label string) bool {
	buckets := b.baselineCase.Buckets()
	for _, twin := range b.twins[b.baselineCase] {
		buckets = append(buckets, twin.Buckets()...)
	}
	if b.baselineCase.Document.Traits.FileForEachHardware {
		buckets = append(buckets, sortedKeys(b.buckets[layoutName(b.baselineCase)])...)
	}
	return slices.ContainsFunc(buckets, func(bucket string) bool {
		return bucket != "" && strings.EqualFold(b.namer.Hardware(b.baselineCase, bucket), label)
	})
}

// onlyHardwareInWindow returns the fallback if the window has runs on several kinds of hardware.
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
	if len(labels) > 1 && !slices.Contains(labels, b.fallback) {
		labels = withoutNewcomers(slices.DeleteFunc(labels, b.hasBucketFor), runs)
	}
	if len(labels) == 1 {
		return labels[0]
	}
	return b.fallback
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
	return slices.DeleteFunc(slices.Clone(labels), func(label string) bool {
		return slices.ContainsFunc(labels, func(other string) bool { return began[other]+week <= began[label] })
	})
}

// filesHaveBuckets reports whether baselines of this case's layout are kept by hardware.
func (b *caseBuilder) filesHaveBuckets() bool { return len(b.buckets[layoutName(b.baselineCase)]) > 0 }

func bucketsByLayout(cases []*baseline.Case) map[string]baseline.Buckets {
	byLayout := map[string][]*baseline.Case{}
	for _, c := range cases {
		byLayout[layoutName(c)] = append(byLayout[layoutName(c)], c)
	}
	buckets := map[string]baseline.Buckets{}
	for name, own := range byLayout {
		buckets[name] = baseline.BucketsOf(own)
	}
	return buckets
}
