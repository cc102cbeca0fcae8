package baseline

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"plumbline/data/meaning"
	"plumbline/data/pattern"
	"plumbline/model"
)

// Case is one benchmark of one model, with its numbers on every hardware. A Layout makes it.
type Case struct {
	Document *Document // set once the layout has read the file
	ModelID  string
	// Test and Key are its identity within the file. Saved reviews depend on them.
	Test, Key string
	// Family is the part of Key that a change of workload leaves alone.
	Family  string
	Label   Label
	Loads   []Load
	Numbers []*Number
	// Block leads from the file's root to the object that has the case's metrics, or a level of hardware above them.
	Block []string
	// Room stands in for Block in a case that patterns describe, whose numbers may be anywhere.
	Room Room
	// Setup is set by a MatchingLayout, whose files say how a case is run.
	Setup Setup
	// Listed means that its first baseline should be a list by load, even of one value.
	Listed bool
	// Unasserted and Disabled are the file's switches for the case's gate, and for the case itself.
	Unasserted, Disabled bool

	texts []text
}

// Room says where a case can take a metric that it lacks. Hardware is compared without regard to case.
type Room interface {
	Takes(bucket string) bool
	Places(bucket, metric string) []Place
	// NewCase returns another case of the same file; nil if that has no place for it.
	NewCase(modelID, config string) *Case
	// Example returns the places that some of the file's metrics would have for a case, with * for an unknown key.
	Example(modelID, config, bucket string) []Place
}

// Place is where a metric is, or could be.
type Place struct {
	Path []string
	// Labels holds, for each key of Path that picks an element of a list, the fields that name the element.
	Labels [][]pattern.Label
	// Missing is how many of the levels above the metric the file lacks.
	Missing int
	// Fixed means that a number there cannot be removed, since it could not be put back as it was.
	Fixed bool
	// OnlyAdopted means that a metric is added there only along with a new case or hardware.
	OnlyAdopted bool
	// Whole means that the file's own reader may take nothing but a whole number there.
	Whole bool
}

// Load is one point of a case's sweep, such as c=8. A case without a sweep has one, with no name.
type Load struct {
	Key, Label string
	Index      int // its place in a list of baselines
}

// Setup is what a file says about how a case is run.
type Setup interface {
	// Settings are those that runs record too, so that a difference is drift.
	Settings() *model.Settings
	// LoadSettings is everything but the baseline that the file says about one load.
	LoadSettings(load int) *model.Settings
	// Workload digests what some loads ask of a run. Saved reviews depend on it.
	Workload(loads []int) string
}

// NewNamedCase returns a case that has no sweep, and is known by the names of its model and config.
func NewNamedCase(modelID, config string) *Case {
	return &Case{
		ModelID: modelID,
		Test:    modelID,
		Key:     config,
		Family:  config,
		Label:   Label{Name: config},
		Loads:   []Load{{}},
		Block:   []string{modelID, config},
	}
}

// places lists where a metric is or could be, the best place first.
func (c *Case) places(bucket, metric string) []Place {
	switch {
	case c.Room != nil:
		return c.Room.Places(bucket, metric)
	case bucket == "":
		return []Place{{Path: slices.Concat(c.Block, []string{metric})}}
	}
	return []Place{{Path: slices.Concat(c.Block, []string{bucket, metric})}}
}

// blockAround leads to the object whose spelling a review keeps for the metric at a place.
func (c *Case) blockAround(place Place) []string {
	if c.Room == nil {
		return c.Block
	}
	return place.Path[:max(0, len(place.Path)-1)]
}

// AddNumber gives the case a metric's one value, as the number whose Bucket, Metric and Loads the layout has set.
// A value that is neither a number nor null goes to NoteText.
func (c *Case) AddNumber(number Number, metric *Node) error {
	return c.AddElement(number, absent, metric)
}

// AddElement is AddNumber for one element of a metric that holds a list or an object.
func (c *Case) AddElement(number Number, holder, node *Node) error {
	number.node, number.holder, number.nextMetric = node, holder, node.nextKey
	if holder != absent {
		number.Element, number.nextMetric = node.Key, holder.nextKey
	}
	number.Case = c
	if number.Path == nil {
		number.Place = c.places(number.Bucket, number.Metric)[0]
	}
	number.Whole = node.Whole
	// A string counts as a number under a metric's name, or where the layout names its very key.
	quoted := node.Kind == String && (number.Outright || meaning.IsMetric(number.Metric)) && looksNumeric(node.Text)
	switch {
	case node.Kind == Null:
	case node.Kind != Numeric && !quoted:
		c.NoteText(number.Metric, node, false)
		return nil
	case math.IsNaN(node.Float) && strings.Contains(node.Text, ","):
		const grouped = "%s is %s, whose comma may be decimal or group thousands; write a plain number"
		return node.Errorf(grouped, number.Metric, node.Text)
	case math.IsNaN(node.Float) || math.IsInf(node.Float, 0):
		const notFinite = "%s is %s, which is not a finite number; write a plain number, or null"
		return node.Errorf(notFinite, number.Metric, cmp.Or(string(node.Raw), node.Text))
	case model.Some(node.Float) == number.Unset:
	default:
		number.Value = model.Some(node.Float)
	}
	number.opensBlock = len(c.Numbers) == 0 || !c.Numbers[len(c.Numbers)-1].sharesBlock(&number)
	c.Numbers = append(c.Numbers, &number)
	return nil
}

func looksNumeric(text string) bool {
	return strings.ContainsAny(text, "0123456789") && strings.Trim(text, "0123456789.,+-eE ") == ""
}

// Buckets lists the hardware labels of the case's numbers; "" stands for those in no bucket.
func (c *Case) Buckets() []string {
	var buckets []string
	for _, number := range c.Numbers {
		if !slices.Contains(buckets, number.Bucket) {
			buckets = append(buckets, number.Bucket)
		}
	}
	return buckets
}

// Metrics lists the case's metrics, on any hardware, sorted.
func (c *Case) Metrics() []string {
	metrics := make([]string, len(c.Numbers))
	for i, number := range c.Numbers {
		metrics[i] = number.Metric
	}
	return model.SortedSet(metrics)
}

// ListLength is how many values a list of baselines needs.
func (c *Case) ListLength() int {
	length := 1
	for _, load := range c.Loads {
		length = max(length, load.Index+1)
	}
	return length
}

// LoadsAt returns the loads that one place in a list of baselines gates.
func (c *Case) LoadsAt(index int) []int {
	var loads []int
	for i, load := range c.Loads {
		if load.Index == index {
			loads = append(loads, i)
		}
	}
	return loads
}

// Addable returns the numbers that a metric would have in a bucket: a list by load,
// or a single number where the case has one load and its neighbours are single too.
// They have no Path if the metric cannot be added.
func (c *Case) Addable(bucket, metric string) []*Number {
	listed := c.Listed
	if len(c.Numbers) > 0 {
		listed = c.Numbers[0].Element != ""
	}
	var place Place
	places := c.places(bucket, metric)
	if len(places) > 0 && (!places[0].OnlyAdopted || !slices.Contains(c.Buckets(), bucket)) {
		place = places[0]
	}
	numbers := make([]*Number, c.ListLength())
	for i := range numbers {
		numbers[i] = &Number{Case: c, Bucket: bucket, Metric: metric, Loads: c.LoadsAt(i), Place: place}
		numbers[i].node, numbers[i].holder = absent, absent
		if listed || len(numbers) > 1 {
			numbers[i].Element = strconv.Itoa(i)
		}
	}
	return numbers
}

// Name is the case's test and key.
func (c *Case) Name() model.Name { return model.Name{Test: c.Test, Case: c.Key} }
