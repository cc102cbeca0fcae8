package results

import (
	"slices"

	"plumbline/model"
)

// Among at least manyBuilds numbered folders, one in sampleEvery is looked into.
const manyBuilds, sampleEvery = 128, 16

// boundBuilds spares a scan from listing years of builds. If a sample of them, the first and
// the last included, shows that numbers rise with dates, each is no later than the next one sampled.
func boundBuilds(siblings []*folder) {
	builds := slices.DeleteFunc(slices.Clone(siblings), func(f *folder) bool { return f.build != f || f.latest != 0 })
	if len(builds) < manyBuilds {
		return
	}
	slices.SortFunc(builds, func(a, b *folder) int { return model.CompareBuilds(b.buildName, a.buildName) })
	var sampled []model.Date
	for i := 0; i < len(builds)+sampleEvery-1; i += sampleEvery {
		date := builds[min(i, len(builds)-1)].newestHint()
		if date == 0 || len(sampled) > 0 && date > sampled[len(sampled)-1] {
			return
		}
		sampled = append(sampled, date)
	}
	for i, build := range builds {
		build.latest = sampled[i/sampleEvery]
	}
}

// newestHint is the latest date in the names of the files below a folder, or 0.
func (f *folder) newestHint() (newest model.Date) {
	found := f.list()
	for _, file := range found.files {
		newest = max(newest, file.hint)
	}
	for _, child := range found.folders {
		newest = max(newest, child.newestHint())
	}
	return newest
}
