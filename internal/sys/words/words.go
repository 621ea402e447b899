// Package words puts names and numbers into sentences.
package words

import (
	"fmt"
	"strings"
)

// List names all, as in "a, b and c".
func List(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// Some lists the first few names.
func Some(names []string) string {
	const shown = 3
	if len(names) > shown+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}

// Count puts a number before the words that agree with it, as in "1 node is" and "2 nodes are".
func Count(n int, one, many string) string {
	return fmt.Sprint(n, " ", Either(n == 1, one, many))
}

// Either chooses between two values, most often wordings.
func Either[T any](test bool, yes, no T) T {
	if test {
		return yes
	}
	return no
}
