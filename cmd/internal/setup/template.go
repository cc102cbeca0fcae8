package setup

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// layoutTemplate is a [[layout]] for the user to check or fill in.
type layoutTemplate struct {
	example        *shape
	files, numbers string
	// isComplete means that the files' own field names say what each key means.
	isComplete bool
}

// layoutTemplates gives one template to a folder called baselines whose files are all alike,
// and else one to each file.
func layoutTemplates(shapes []*shape) []layoutTemplate {
	var templates []layoutTemplate
	for _, s := range shapes {
		template := templateOf(s)
		alike := 0
		for _, other := range shapes {
			if folderPattern(other) != folderPattern(s) {
				continue
			}
			if outline(other) != outline(s) {
				alike = 0
				break
			}
			alike++
		}
		if alike > 1 && path.Base(path.Dir(s.file)) == "baselines" {
			template.files = folderPattern(s)
		}
		if !slices.ContainsFunc(templates, func(t layoutTemplate) bool { return t.files == template.files }) {
			templates = append(templates, template)
		}
	}
	return templates
}

func folderPattern(s *shape) string { return path.Join(path.Dir(s.file), "*"+path.Ext(s.file)) }

var (
	// namedField is a record's field that says what it is, such as model=chat.
	namedField = regexp.MustCompile(`([\[,])(model|config|hardware)=(?:\\.|[^,\]\\])*`)
	// namedRecord is the start of a pattern for records that have no other text.
	namedRecord = regexp.MustCompile(`^\[(?:,?\w+=\{\w+\})+\]/`)
	// anyName is a key or a field's value, and not the name of a field.
	anyName = regexp.MustCompile(`(^|[/=])(?:\\.|[^/,\[\]\\])+`)
)

// outline is the way to a file's first number without the names on it, such as [model=,config=]/.
func outline(s *shape) string { return anyName.ReplaceAllString(s.numbers[0].pattern, "$1") }

func templateOf(s *shape) layoutTemplate {
	template := layoutTemplate{example: s, files: s.file, numbers: s.numbers[0].pattern}
	captured := namedField.ReplaceAllString(template.numbers, "$1$2={$2}")
	record := namedRecord.FindString(captured)
	if strings.Contains(record, "{model}") && !strings.Contains(captured[len(record):], "/") {
		template.numbers, template.isComplete = record+"{metric}", true
	}
	return template
}
