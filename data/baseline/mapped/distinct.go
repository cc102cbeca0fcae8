package mapped

import (
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/pattern"
)

// distinct keeps once a number that two patterns find. It refuses two numbers with one identity, and a number with two
// identities.
func distinct(numbers []found, root *baseline.Node) ([]found, error) {
	repeated := map[string]*baseline.Node{}
	findRepeatedKeys(root, "", repeated)
	byIdentity := map[pattern.Identity]found{}
	byStart := map[int]found{}
	var kept []found
	for _, number := range numbers {
		for length := 1; length <= len(number.Path) && len(repeated) > 0; length++ {
			if again := repeated[separator+strings.Join(number.Path[:length], separator)]; again != nil {
				return nil, again.Errorf("the key %q is there twice; remove one", again.Key)
			}
		}
		if first, taken := byIdentity[number.id.Folded()]; taken {
			if first.Node.Start == number.Node.Start && !number.Node.Aliased || first.place() == number.place() {
				continue
			}
			return nil, number.Node.Errorf("%v", pattern.Twice(number.id, first.place(), number.place()))
		}
		if first, taken := byStart[number.Node.Start]; taken && !number.Node.Aliased {
			const twoNames = "%s is both %s and %s; make only one pattern fit it"
			return nil, number.Node.Errorf(twoNames, number.place(), first.id, number.id)
		}
		byIdentity[number.id.Folded()] = number
		byStart[number.Node.Start] = number
		kept = append(kept, number)
	}
	return kept, nil
}

const separator = "\x00"

// findRepeatedKeys notes each member whose key its object already has, since readers disagree on which one counts.
func findRepeatedKeys(node *baseline.Node, path string, repeated map[string]*baseline.Node) {
	seen := map[string]bool{}
	for i := range node.Children {
		child := &node.Children[i]
		if seen[child.Key] {
			repeated[path+separator+child.Key] = child
		}
		seen[child.Key] = true
		if len(child.Children) > 0 {
			findRepeatedKeys(child, path+separator+child.Key, repeated)
		}
	}
}
