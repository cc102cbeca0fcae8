package results

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"plumbline/data/jsontree"
	"plumbline/model/quantity"
)

// BuildFileName is the file that speaks for the results in and below its folder.
const BuildFileName = "build.json"

// buildFile is what the build files in and above a folder say. For each key, the nearest wins.
type buildFile struct {
	origin
	time     time.Time
	hardware string
	failure  string // why the runs below are no samples: nothing says whose they are
}

var errNotBuildFile = errors.New("it is another program's file of that name")

// readBuildFile makes a folder's build file speak for it. A damaged one drops the runs below.
func (f *folder) readBuildFile(options Options) error {
	own, err := parseBuildFile(filepath.Join(f.path, BuildFileName), options)
	switch {
	case errors.Is(err, errNotBuildFile):
		return err
	case err != nil:
		f.stated.failure = f.name + BuildFileName + " cannot be read"
		return fmt.Errorf("%w; mend or remove it, since the runs below it are dropped until then", err)
	}
	f.stated.origin = own.over(f.stated.origin)
	f.stated.time = cmp.Or(own.time, f.stated.time)
	f.stated.hardware = cmp.Or(own.hardware, f.stated.hardware)
	return nil
}

func parseBuildFile(location string, options Options) (buildFile, error) {
	object, err := jsontree.ParseFile(location)
	if err != nil {
		return buildFile{}, err
	}
	var file buildFile
	var date string
	fields := map[string]*string{
		"date": &date, "build": &file.build, "commit": &file.commit,
		"branch": &file.branch, "hardware": &file.hardware, "url": &file.url,
	}
	isOurs := false
	for key, value := range object.Members() {
		field := fields[key.Text()]
		if field == nil {
			continue
		}
		if kind := value.Kind(); kind != jsontree.String && kind != jsontree.Number && kind != jsontree.Null {
			return buildFile{}, fmt.Errorf("its %s is neither text nor a number", key.Text())
		}
		isOurs = true
		*field = value.Trimmed()
	}
	if !isOurs {
		return buildFile{}, errNotBuildFile
	}
	if err := object.CheckKeys(); err != nil {
		return buildFile{}, err
	}
	if date != "" {
		file.time, err = quantity.ParseTime(date, options.DateOrder)
	}
	file.origin = file.tidy()
	return file, err
}
