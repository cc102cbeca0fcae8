package jsontree

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestPythonsBareWords(t *testing.T) {
	root, err := Parse([]byte(`{"a": NaN, "b": -Infinity, "c": "1.5", "d\u00e9": 2}`))
	if err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string]string{"a": "NaN", "b": "-Inf", "c": "1.5", "dé": "2"} {
		if got := fmt.Sprint(root.Get(key).Float()); got != want || !root.Get(key).Exists() {
			t.Errorf("%s is %s, want %s", key, got, want)
		}
	}
}

func TestFaultsHaveAPlace(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  \"é\": 1,\n}":      "line 3, column 1: expected a key",
		"[\"é\", 01]":            "line 1, column 8",
		`{"a": 12`:               "ends too early",
		"":                       "empty",
		" \n":                    "empty",
		`[1, "C:\perf"]`:         "line 1, column 5: this text has an unknown escape",
		`["a\u12`:                "ends too early",
		"{}{}":                   "more text",
		"[\n<<<<<<< ours\n1\n]":  "line 2, column 1: git conflict",
		strings.Repeat("[", 1e6): "nested deeper",
		"[" + strings.Repeat("0,", MaxValues) + "0]": "more than the limit",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: %v, want %s", text, err, want)
		}
	}
}

var seeds = []string{
	`{"a": [1, 2.5e-3, null], "b": {"c": "x\n\ud83d\ude00"}}`,
	"{\n\t\"a\" : true\r\n}", `{}`, `[NaN]`, `{"a":1,}`, `-`, `"\u12"`,
}

// FuzzParse holds the parser to encoding/json, on everything but Python's words and the limit on depth.
func FuzzParse(f *testing.F) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		root, err := Parse(text)
		pythonic := bytes.Contains(text, []byte("NaN")) || bytes.Contains(text, []byte("Infinity"))
		tooDeep := err != nil && strings.Contains(err.Error(), "nested")
		if !pythonic && !tooDeep && (err == nil) != json.Valid(text) {
			t.Fatalf("%q: %v, and encoding/json disagrees", text, err)
		}
		var want string
		if root.Kind() != String || !utf8.Valid(text) || json.Unmarshal(text, &want) != nil {
			return
		}
		if !strings.ContainsRune(want, utf8.RuneError) && root.Text() != want {
			t.Fatalf("%q reads as %q", text, root.Text())
		}
	})
}

func TestNumbersAreReadAsParseFloatReadsThem(t *testing.T) {
	// The first three lie at, or just beside, the middle of two floats.
	texts := []string{"9007199254740993.0", "9007199254740993.01", "4503599627370496.5", "0.0", "9999999999999999999"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 200_000 {
		digits := strconv.FormatUint(random.Uint64()>>random.IntN(64), 10)
		at := random.IntN(len(digits))
		texts = append(texts, digits, cmp.Or(digits[:at], "0")+"."+digits[at:])
	}
	for _, text := range texts {
		want, _ := strconv.ParseFloat(text, 64)
		if value, err := Parse([]byte(text)); err != nil || value.Float() != want {
			t.Fatalf("%s reads as %v, %v", text, value.Float(), err)
		}
	}
}
