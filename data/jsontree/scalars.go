package jsontree

import (
	"math"
	"math/bits"

	"github.com/go-json-experiment/json/jsontext"
)

// endsPlainText marks the bytes at which scanning a string must stop and look.
var endsPlainText = func() (table [256]bool) {
	for b := range table {
		table[b] = b < ' ' || b == '"' || b == '\\'
	}
	return table
}()

func (p *Parser) quoted(start int) int {
	text := p.text
	escaped := false
	for at := start + 1; ; {
		for at < len(text) && !endsPlainText[text[at]] {
			at++
		}
		switch p.peek(at) {
		case '"':
			if escaped && !jsontext.Value(text[start:at+1]).IsValid(jsontext.AllowInvalidUTF8(true)) {
				p.cause = `this text has an unknown escape; write \\ for a backslash`
				return start
			}
			return p.leaf(String, start, at+1, escaped)
		case '\\':
			escaped = true
			at += 2
		default:
			return p.fail(at, "a closing quote")
		}
	}
}

func (p *Parser) word(word string, kind Kind, start int) int {
	for i := range len(word) {
		if p.peek(start+i) != word[i] {
			return p.fail(start+i, word)
		}
	}
	return p.leaf(kind, start, start+len(word), false)
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

func (p *Parser) digits(start int, expected string) int {
	text := p.text
	at := start
	for at < len(text) && isDigit(text[at]) {
		at++
	}
	if at == start {
		return p.fail(at, expected)
	}
	return at
}

func (p *Parser) number(start int) int {
	at := start
	if p.peek(at) == '-' {
		at++
		if p.peek(at) == 'I' {
			return p.word("-Infinity", Number, start)
		}
	}
	if p.peek(at) == '0' {
		at++
	} else {
		at = p.digits(at, "a value")
	}
	if p.cause == "" && p.peek(at) == '.' {
		at = p.digits(at+1, "a digit")
	}
	if p.cause == "" && (p.peek(at) == 'e' || p.peek(at) == 'E') {
		at++
		if p.peek(at) == '+' || p.peek(at) == '-' {
			at++
		}
		at = p.digits(at, "a digit")
	}
	return p.leaf(Number, start, at, false)
}

// plainDecimal reads a JSON number of up to 19 characters that has no sign or exponent. It gives what ParseFloat
// does, which would take a tenth of the time of a scan.
func plainDecimal(text []byte) (f float64, isPlain bool) {
	if len(text) > 19 { // the digits might not fit
		return 0, false
	}
	var digits, scale uint64 // the number is digits / scale
	for _, b := range text {
		switch {
		case isDigit(b):
			digits, scale = digits*10+uint64(b-'0'), scale*10
		case b == '.':
			scale = 1
		default:
			return 0, false
		}
	}
	if scale == 0 || digits == 0 {
		return float64(digits), true
	}
	// The quotient gets over 60 bits, and its last tells of any remainder, so that it is rounded only once.
	up, down := bits.LeadingZeros64(digits), bits.LeadingZeros64(scale)
	quotient, remainder := bits.Div64(digits<<up>>2, digits<<up<<62, scale<<down)
	return math.Ldexp(float64(quotient|min(remainder, 1)), down-up-62), true
}
