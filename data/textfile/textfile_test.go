package textfile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestEachEncodingComesBackAsItWas(t *testing.T) {
	for name, raw := range map[string]string{
		"UTF-8":                "aé",
		"UTF-8 with a mark":    "\xef\xbb\xbfaé",
		"UTF-16LE with a mark": "\xff\xfea\x00\xe9\x00",
		"UTF-16BE with a mark": "\xfe\xff\x00a\x00\xe9",
	} {
		text, err := Decode([]byte(raw))
		back, _ := EncodeLike([]byte(raw), text)
		if string(text) != "aé" || err != nil || string(back) != raw {
			t.Errorf("%s reads as %q, and is written as %q: %v", name, text, back, err)
		}
	}
}

func TestOtherEncodingsAreRefused(t *testing.T) {
	for name, raw := range map[string]string{
		"Windows-1252":          "a\xe9",
		"GBK":                   "\xc4\xa3\xd0\xcd",
		"UTF-16 without a mark": "a\x00b\x00",
	} {
		if text, err := Decode([]byte(raw)); !errors.Is(err, ErrEncoding) {
			t.Errorf("%s reads as %q", name, text)
		}
	}
}

func TestOnlyRegularFilesWithinTheLimitAreRead(t *testing.T) {
	dir := t.TempDir()
	if _, err := Read(dir); err == nil {
		t.Error("a folder was read")
	}
	large := filepath.Join(dir, "large")
	if err := errors.Join(os.WriteFile(large, nil, 0o666), os.Truncate(large, MaxSize+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(large); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a large file: %v", err)
	}
}

func TestColumnsCountCharacters(t *testing.T) {
	if line, column := Position([]byte("a\néb"), len("a\né")); line != 2 || column != 2 {
		t.Errorf("line %d, column %d", line, column)
	}
}

func TestConflictLine(t *testing.T) {
	for text, want := range map[string]int{"<<<<<<< a\n": 1, "a\n=======\n<<<<<<<": 2, "a =======\n": 0, "": 0} {
		if got := ConflictLine([]byte(text)); got != want {
			t.Errorf("%q: %d, want %d", text, got, want)
		}
	}
}

func TestDelimiter(t *testing.T) {
	for text, want := range map[string]rune{
		"a,b,c|d":                     ',',
		"a;1,5;2,5":                   ';',
		"a\t0,1,2,3":                  '\t',
		"Runs, June\na|b\nc|1,5\nd|2": '|',
		"one cell":                    ',',
	} {
		if got := Delimiter([]byte(text)); got != want {
			t.Errorf("%q: %q, want %q", text, got, want)
		}
	}
}
