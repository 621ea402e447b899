// Package words puts names and numbers into sentences.
package words

import (
	"fmt"
	"strings"
)

// Some lists the first few names.
func Some(names []string) string {
	const shown = 3
	if len(names) > shown+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}
