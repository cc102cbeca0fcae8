package results

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plumbline/data/jsontree"
	"plumbline/model"
	"plumbline/model/quantity"
)

// BuildFileName is the file that speaks for the results in and below its folder.
const BuildFileName = "build.json"

// BuildRecord is what `record` and `fetch` write in a build file.
type BuildRecord struct {
	Date     string `json:"date"`
	Build    string `json:"build,omitempty"`
	Commit   string `json:"commit,omitempty"`
	Branch   string `json:"branch,omitempty"`
	Hardware string `json:"hardware,omitempty"`
	URL      string `json:"url,omitempty"`
	// Fetched says which attempt at the build was fetched, and which of its artifacts.
	Fetched string `json:"fetched,omitempty"`
}

// Encode returns the file's content.
func (b BuildRecord) Encode() []byte {
	text, _ := json.Marshal(b, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true)) // any text is allowed
	return append(text, '\n')
}

// buildFile is what the build files in and above a folder say. For each key, the nearest wins.
type buildFile struct {
	origin
	time     time.Time
	hardware string
	failure  string // why the runs below are no samples: nothing says whose they are
}

var buildKeys = []string{"date", "build", "commit", "branch", "hardware", "url"}

// readBuildFile makes a folder's build file speak for it, if it has one. A damaged one drops the runs below.
func (f *folder) readBuildFile(options Options) []model.Warning {
	location := filepath.Join(f.path, BuildFileName)
	if info, err := os.Lstat(location); err != nil || info.IsDir() {
		return nil
	}
	object, err := jsontree.ParseFile(location)
	if err == nil && !slices.ContainsFunc(buildKeys, func(key string) bool { return object.Has(key) }) {
		return nil // it is another program's file of that name
	}
	f.hasBuildFile = true
	if err == nil {
		err = f.stated.take(object, options)
	}
	if err == nil {
		return nil
	}
	f.stated.failure = f.name + BuildFileName + " cannot be read"
	cause := fmt.Errorf("%w; mend or remove it, since the runs below it are dropped until then", err)
	return []model.Warning{skipped(f.name+BuildFileName, cause)}
}

// take lets a nearer file's object speak over what is stated so far.
func (b *buildFile) take(object jsontree.Value, options Options) error {
	if err := object.CheckKeys(); err != nil {
		return err
	}
	for _, key := range buildKeys {
		if kind := object.Get(key).Kind(); kind == jsontree.Bool || kind == jsontree.Array || kind == jsontree.Object {
			return fmt.Errorf("its %s is neither text nor a number", key)
		}
	}
	text := func(key string) string { return object.Get(key).Trimmed() }
	if text("date") != "" {
		at, err := quantity.ParseTime(text("date"), options.DateOrder)
		if err != nil {
			return err
		}
		b.time = at
	}
	own := origin{build: text("build"), commit: text("commit"), branch: text("branch"), url: text("url")}
	b.origin = own.tidy().over(b.origin)
	b.hardware = cmp.Or(text("hardware"), b.hardware)
	return nil
}
