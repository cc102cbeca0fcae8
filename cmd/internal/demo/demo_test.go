package demo

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path"
	"testing"

	"plumbline/data/config"
)

func writtenFiles(t *testing.T) map[string]string {
	dir := t.TempDir()
	if err := Write(dir); err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if name == repositoryFolder {
			return fs.SkipDir
		}
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(os.DirFS(dir), name)
		files[name] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestTheDemoIsValidJSONAndTheSameEveryTime(t *testing.T) {
	files := writtenFiles(t)
	if !maps.Equal(files, writtenFiles(t)) {
		t.Error("two demos differ")
	}
	if !Wrote([]byte(files[config.FileName])) || Wrote([]byte(commonSettings)) {
		t.Error("the demo's configuration is not told from another")
	}
	for name, content := range files {
		if path.Ext(name) == ".json" && !json.Valid([]byte(content)) {
			t.Errorf("%s: %s", name, content)
		}
	}
}
