package client

import (
	"fmt"
	"regexp"
	"strings"
)

// OneOf is a matcher for any of the values, taken literally. With no values it matches all.
func OneOf[S ~string](label string, values []S) string {
	if len(values) == 0 {
		return label + `=~".*"`
	}
	literals := make([]string, len(values))
	for i, value := range values {
		literals[i] = regexp.QuoteMeta(string(value))
	}
	return fmt.Sprintf("%s=~%q", label, strings.Join(literals, "|"))
}
