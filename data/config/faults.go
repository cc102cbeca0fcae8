package config

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"plumbline/model/words"
)

// explain turns an error of the TOML parser into one that names the place, the cause and the remedy.
func explain(location string, err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		fault := &unknown.Errors[0]
		line, _ := fault.Position()
		key := fault.Key()
		return fmt.Errorf("%s:%d: unknown key %q; %s", location, line, strings.Join(key, "."), suggest(key))
	}
	fault, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: %w", location, err)
	}
	line, column := fault.Position()
	cause := reword(strings.TrimPrefix(fault.Error(), "toml: "), strings.Join(fault.Key(), "."))
	return fmt.Errorf("%s:%d:%d: %s", location, line, column, cause)
}

// wrongType matches the parser's complaint about a value's type, capturing the TOML type and the Go type.
var wrongType = regexp.MustCompile(`cannot (?:decode|store) (?:TOML |an? )?([a-z ]+) in(?:to)? .*?(\S+)$`)

var goTypeInWords = map[string]string{
	"float64": "a number",
	"int":     "a whole number",
	"bool":    "true or false",
	"string":  "text in quotes",
}

// reword adds the remedy to the parser's commonest complaints about a key.
func reword(cause, key string) string {
	if parts := wrongType.FindStringSubmatch(cause); parts != nil {
		wanted := cmp.Or(goTypeInWords[strings.TrimPrefix(parts[2], "*")], "it as docs/configuration.md shows")
		isBelow := func(known string) bool { return strings.HasPrefix(known, key+".") }
		if at := slices.IndexFunc(Keys(), isBelow); at >= 0 {
			wanted += ", as a table with keys such as " + strings.TrimPrefix(Keys()[at], key+".")
		}
		return fmt.Sprintf("this is a TOML %s; write %s", parts[1], wanted)
	}
	switch {
	case strings.Contains(cause, "U+00C2") || strings.Contains(cause, "U+00E2"):
		return "a no-break space or a curly quote, as word processors write; type it again"
	case strings.Contains(cause, "escape"):
		return cause + "; write a Windows path with / or in single quotes"
	}
	return cause
}

// Keys lists every key of the file, with dots between its levels.
func Keys() []string { return keysOf(reflect.TypeFor[Config](), "") }

func keysOf(table reflect.Type, prefix string) []string {
	var keys []string
	for field := range table.Fields() {
		name := field.Tag.Get("toml")
		if name == "-" {
			continue
		}
		if field.Anonymous {
			keys = append(keys, keysOf(field.Type, prefix)...)
			continue
		}
		keys = append(keys, prefix+name)
		kind := field.Type
		if kind.Kind() == reflect.Slice {
			kind = kind.Elem()
		}
		if kind.Kind() == reflect.Struct {
			keys = append(keys, keysOf(kind, prefix+name+".")...)
		}
	}
	return keys
}

// suggest names the nearest key, and its table if that is not the one it was written in.
func suggest(key []string) string {
	typed := key[len(key)-1]
	table := strings.Join(key[:len(key)-1], ".")
	var names []string
	tables := map[string][]string{}
	for _, known := range Keys() {
		cut := strings.LastIndexByte(known, '.')
		name, parent := known[cut+1:], known[:max(cut, 0)]
		tables[name] = append(tables[name], parent)
		if parent == table {
			names = slices.Insert(names, 0, name)
		} else {
			names = append(names, name)
		}
	}
	nearest := words.Nearest(typed, names)
	home := tables[nearest][0]
	switch {
	case slices.Contains(tables[nearest], table) || home == "rule" && nearest != typed && table != "":
		return fmt.Sprintf("did you mean %q?", nearest)
	case home == "":
		return fmt.Sprintf("did you mean %q, above the first table?", nearest)
	default:
		return fmt.Sprintf("did you mean %q, in the %s table?", nearest, home)
	}
}
