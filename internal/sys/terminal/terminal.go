// Package terminal is what the command line does for a person who watches it, and spares a pipe.
package terminal

import (
	"os"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// Printable escapes control characters, so that a name from the input can neither forge a line nor drive the terminal.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

// Colour is a parameter of the escape sequence that selects one.
type Colour string

// The colours.
const (
	Plain  Colour = ""
	Bold   Colour = "1"
	Faint  Colour = "2"
	Red    Colour = "1;31"
	Green  Colour = "32"
	Yellow Colour = "33"
)

// Palette says whether text is coloured.
type Palette bool

// PaletteFor colours a terminal only, and obeys NO_COLOR.
func PaletteFor(f *os.File) Palette { return Palette(capable(f) && os.Getenv("NO_COLOR") == "") }

func capable(f *os.File) bool { return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" }

// Paint returns text made [Printable], and coloured.
func (p Palette) Paint(c Colour, text string) string {
	if text = Printable(text); !p || c == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[0m"
}
