package model

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Number is a finite value, or nothing. The zero Number is absent, and is null in JSON.
type Number struct {
	Value float64
	Known bool
}

// Some returns v as a Number; NaN and infinity are absent, so they reach no output.
func Some(v float64) Number {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return Number{}
	}
	return Number{Value: v + 0, Known: true}
}

// String is the shortest spelling that reads back as the same value, or "" if absent.
func (n Number) String() string { return n.Or("") }

// Or is String with a stand-in for an absent number.
func (n Number) Or(absent string) string {
	if !n.Known {
		return absent
	}
	return Spell(n.Value)
}

// Percent spells a percentage with its sign and one decimal, or "" if absent.
func (n Number) Percent() string {
	switch size := math.Abs(n.Value); {
	case !n.Known:
		return ""
	case size == 0:
		return "0%"
	case size < 0.05:
		return fmt.Sprintf("%+.1g%%", n.Value)
	case size >= 1e6:
		return fmt.Sprintf("%+.0e%%", n.Value)
	case size >= 999.95:
		return fmt.Sprintf("%+.0f%%", n.Value)
	}
	return fmt.Sprintf("%+.1f%%", n.Value)
}

// Size is Percent without the sign.
func (n Number) Size() string { return strings.TrimLeft(n.Percent(), "+-") }

// Fit spells the number in at most width characters where it can, by giving up decimals.
func (n Number) Fit(width int) string {
	text := n.String()
	if len(text) <= width {
		return text
	}
	size := math.Abs(n.Value)
	if whole := len(strconv.FormatFloat(n.Value, 'f', 0, 64)); whole <= width && size >= math.Pow10(4-width) {
		return n.Fixed(max(0, width-whole-1))
	}
	return strconv.FormatFloat(n.Value, 'e', max(0, width-6), 64)
}

// Fixed spells the number with exactly that many decimals, or "" if absent.
func (n Number) Fixed(decimals int) string {
	if !n.Known {
		return ""
	}
	return strconv.FormatFloat(n.Value, 'f', decimals, 64)
}

// MarshalJSON implements json.Marshaler.
func (n Number) MarshalJSON() ([]byte, error) { return []byte(n.Or("null")), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (n *Number) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		*n = Number{}
		return nil
	}
	v, err := strconv.ParseFloat(string(text), 64)
	if err != nil {
		return fmt.Errorf("%s is not a number", text)
	}
	*n = Some(v)
	return nil
}

// Spell returns the shortest decimal that reads back as v, with an exponent only at the extremes.
func Spell(v float64) string {
	if size := math.Abs(v); size != 0 && (size < 1e-9 || size >= 1e21) {
		return strconv.FormatFloat(v, 'e', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// Round rounds to that many decimals. A value below 0.001, or one that would
// vanish, keeps four significant digits instead.
func Round(v float64, decimals int) float64 {
	if math.Abs(v) >= 0.001 {
		if rounded := reread(v, 'f', decimals); rounded != 0 {
			return rounded
		}
	}
	return fourDigits(v)
}

func fourDigits(v float64) float64 { return reread(v, 'e', 3) }

// reread rounds through decimal text, which is exact where scaling by ten is not.
func reread(v float64, format byte, precision int) float64 {
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(v, format, precision, 64), 64)
	if err != nil {
		return v
	}
	return rounded
}

// ChangePct is the change from old to new as a percentage of old; absent when old is 0.
func ChangePct(old, new Number) Number {
	if !old.Known || !new.Known {
		return Number{}
	}
	if old == new {
		return Some(0)
	}
	return Some((new.Value - old.Value) / math.Abs(old.Value) * 100)
}
