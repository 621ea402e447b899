// Package shell writes commands for a person to paste.
package shell

import (
	"regexp"
	"strings"
)

var plainWord = regexp.MustCompile(`\A[\w.:=/-]+\z`)

// Line quotes words, so that a name from a cluster stays a name when the line is pasted.
func Line(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
