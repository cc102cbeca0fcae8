package mapped

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"plumbline/data/baseline"
	"plumbline/data/pattern"
)

// file is one file that patterns read.
type file struct {
	Layout
	baseline.File
	cases []*baseline.Case
	rooms map[pattern.Identity]*room // by model and config alone
	// A new number follows the example of the last one of its metric, and a new hardware is spelled as it is elsewhere.
	lastOf   map[string]found
	last     map[*pattern.Pattern]found
	spelling map[string]string
	example  *room // one that has numbers

	lock  sync.Mutex
	lists map[list]map[string]string
}

// room is a case, with where its numbers are and could be. It is a baseline.Room.
type room struct {
	*baseline.Case
	file    *file
	numbers []found
	blocks  []found // the objects whose keys name metrics, even if they have none now
}

func newFile(layout Layout, parsed baseline.File) *file {
	return &file{
		Layout:   layout,
		File:     parsed,
		rooms:    map[pattern.Identity]*room{},
		lastOf:   map[string]found{},
		last:     map[*pattern.Pattern]found{},
		spelling: map[string]string{},
		lists:    map[list]map[string]string{},
	}
}

func (f *file) newRoom(modelID, config string) *room {
	r := &room{Case: baseline.NewNamedCase(modelID, config), file: f}
	r.Room = r
	return r
}

func (f *file) roomOf(id pattern.Identity) *room {
	name := pattern.Identity{Model: id.Model, Config: id.Config}
	if f.rooms[name] == nil {
		f.rooms[name] = f.newRoom(id.Model, id.Config)
		f.cases = append(f.cases, f.rooms[name].Case)
	}
	return f.rooms[name]
}

func (f *file) add(value found) error {
	id, part, p := value.id, value.part, value.pattern
	if !value.Node.MayBeNumber() {
		return value.Node.Errorf("%s is %q; write a plain number, or ignore the metric", id.Metric, value.Node.Text)
	}
	r := f.roomOf(id)
	r.numbers = append(r.numbers, value)
	f.example = r
	f.lastOf[id.Metric], f.last[p], f.spelling[strings.ToLower(id.Hardware)] = value, value, id.Hardware
	canGoBack := f.Restores && p.Parent() != nil && p.KeyFor(id.Metric) == value.Node.Key
	return r.AddNumber(baseline.Number{
		Bucket:   id.Hardware,
		Metric:   id.Metric,
		Loads:    []int{0},
		Stated:   baseline.Stated{Better: part.Better, Unit: part.Unit, Unset: part.Unset},
		Place:    baseline.Place{Path: value.Path, Labels: p.Labels(), Fixed: part.Required || !canGoBack},
		Outright: p.EndsOnKey(),
	}, value.Node)
}

func (f *file) addBlocks() {
	isObject := func(node *baseline.Node) bool { return node.Kind == baseline.Object }
	for part, p := range f.patterns() {
		if p.Parent() == nil {
			continue
		}
		matches, _ := pattern.Find(p.Parent(), baseline.Tree{}, &f.Root, isObject) // none is no fault
		for _, one := range matches {
			id := part.Name(part.Captures, one.Captures).Identity()
			r := f.roomOf(id)
			r.blocks = append(r.blocks, found{one, id, part, p})
		}
	}
}

// NewCase implements baseline.Room.
func (r *room) NewCase(modelID, config string) *baseline.Case {
	other := r.file.newRoom(modelID, config)
	for _, part := range r.file.Parts {
		// A file is for one hardware, or has a place for any.
		if other.Takes(part.Name(part.Captures).Text(pattern.Hardware)) || other.Takes("any") {
			return other.Case
		}
	}
	return nil
}

// Takes implements baseline.Room.
func (r *room) Takes(bucket string) bool {
	for _, p := range r.file.patterns() {
		if len(r.Places(bucket, cmp.Or(r.file.last[p].id.Metric, pattern.Metric))) > 0 {
			return true
		}
	}
	return false
}

// Places implements baseline.Room. Those in objects that are there come first, and then those to be made, unless their
// pattern is the one that has the metric elsewhere in the file.
func (r *room) Places(bucket, metric string) []baseline.Place {
	id := pattern.Identity{Model: r.ModelID, Config: r.Key, Metric: metric}
	id.Hardware = cmp.Or(r.file.spelling[strings.ToLower(bucket)], bucket)
	example := r.file.lastOf[metric]
	var first, present, others []baseline.Place
	for part, p := range r.file.patterns() {
		if part.Ignored(id) {
			continue
		}
		earlier := len(present)
		for _, block := range r.blocks {
			if block.pattern == p && strings.EqualFold(block.id.Hardware, bucket) {
				present = append(present, baseline.Place{Path: append(slices.Clip(block.Path), p.KeyFor(metric))})
			}
		}
		if len(present) > earlier || r.file.Closed {
			continue
		}
		steps, isReadBack := part.Route(p, part.Captures, id, r.pathBy(p))
		place, isFree := r.file.follow(p, steps)
		place.OnlyAdopted = !r.file.Restores || p.Parent() == nil
		switch {
		case !isReadBack || !isFree:
		case example.pattern == p:
			place.Whole = example.Node.Whole
			first = append(first, place)
		default:
			others = append(others, place)
		}
	}
	return slices.Concat(first, present, others)
}

// pathBy returns that of one of the case's numbers that a pattern has found; nil if it has found none.
func (r *room) pathBy(p *pattern.Pattern) []string {
	if at := slices.IndexFunc(r.numbers, func(number found) bool { return number.pattern == p }); at >= 0 {
		return r.numbers[at].Path
	}
	return nil
}

// Example implements baseline.Room. It takes the metrics that stand beside the case's first number.
func (r *room) Example(modelID, config, bucket string) []baseline.Place {
	if len(r.numbers) == 0 {
		r = cmp.Or(r.file.example, r)
	}
	var places []baseline.Place
	for _, number := range r.numbers {
		if first := r.numbers[0]; number.pattern == first.pattern && number.id.Hardware == first.id.Hardware {
			id := pattern.Identity{Model: modelID, Config: config, Hardware: bucket, Metric: number.id.Metric}
			steps, _ := number.part.Route(number.pattern, number.part.Captures, id, nil)
			place, _ := r.file.follow(number.pattern, steps)
			places = append(places, place)
		}
	}
	return places
}

// follow takes the steps as far as the file has them. It is false if something else is in the way.
func (f *file) follow(p *pattern.Pattern, steps []pattern.Step) (place baseline.Place, isFree bool) {
	if f.Root.Tabular {
		return newLine(p, &f.Root, steps)
	}
	node, isFree := f.Root, true
	for i, step := range steps {
		if node.Kind == baseline.Absent {
			place.Missing++
		}
		wanted, key := baseline.Object, step.Key
		if step.IsElement {
			wanted = baseline.List
		}
		if step.Labels != nil && node.Kind == baseline.List {
			key = cmp.Or(f.elementOf(list{node.Start, p, i}, node, step.Labels), key)
		}
		isBlank := node.Kind == baseline.Absent || node.Kind == baseline.Null && f.Restores
		isNamed := !step.IsElement || step.Labels != nil
		isFree = isFree && (node.Kind == wanted || isBlank && isNamed)
		node = node.At(key)
		place.Path = append(place.Path, key)
		place.Labels = append(place.Labels, step.Labels)
	}
	return place, isFree && node.Kind == baseline.Absent
}

// list is one of the file's lists, as one segment of a pattern sees it.
type list struct {
	start   int
	pattern *pattern.Pattern
	segment int
}

// elementOf returns the key of the first element that has some labels; "" if none has. It indexes each list once, since
// thousands of new cases may ask, and several goroutines.
func (f *file) elementOf(id list, node baseline.Node, labels []pattern.Label) string {
	spell := func(textOf func(pattern.Label) string) (texts string) {
		for _, label := range labels {
			texts += textOf(label) + separator
		}
		return texts
	}
	f.lock.Lock()
	defer f.lock.Unlock()
	if f.lists[id] == nil {
		f.lists[id] = map[string]string{}
		for _, element := range slices.Backward(node.Children) {
			f.lists[id][spell(func(label pattern.Label) string { return element.At(label.Path...).Text })] = element.Key
		}
	}
	return f.lists[id][spell(func(label pattern.Label) string { return label.Text })]
}
