package pacemaker

import (
	"bytes"
	"encoding/xml"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"github.com/outrigger/outrigger/internal/sys/failure"
)

// DefaultMaxBytes is the largest document that is read unless the user raises the limit. The CIB of 32 nodes and 1,000
// resources has about 20 MB.
const DefaultMaxBytes = 32 << 20

// Real documents nest about ten deep.
const maxDepth = 64

// parseDocument returns the root element. Its errors quote nothing from the input, which may hold credentials.
func parseDocument(text []byte) (*etree.Element, error) {
	doc := etree.NewDocument()
	doc.ReadSettings.MaxDepth = maxDepth
	if _, err := doc.ReadFrom(bytes.NewReader(text)); err != nil {
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, failure.Errorf(failure.BadXML, "XML is malformed or cut short at line %d", syntax.Line)
		}
		if errors.Is(err, etree.ErrMaxDepth) {
			return nil, failure.Errorf(failure.TooLarge, "XML is nested over %d deep", maxDepth)
		}
		return nil, failure.Errorf(failure.BadXML, "XML is malformed or cut short")
	}
	switch roots := doc.ChildElements(); len(roots) {
	case 0:
		return nil, failure.Errorf(failure.BadXML, "input holds no XML")
	case 1:
		return roots[0], nil
	default:
		return nil, failure.Errorf(failure.BadXML, "input holds %d XML documents; give one at a time", len(roots))
	}
}

// attr returns the first of an attribute's spellings that is set.
func attr(e *etree.Element, spellings ...string) string {
	for _, name := range spellings {
		if value := strings.TrimSpace(e.SelectAttrValue(name, "")); value != "" {
			return value
		}
	}
	return ""
}

// IsTrue reads a boolean as Pacemaker does.
func IsTrue(value string) bool {
	return slices.Contains([]string{"true", "on", "yes", "y", "1"}, strings.ToLower(value))
}

// IsFalse is not the opposite of [IsTrue]: Pacemaker takes anything else for the default.
func IsFalse(value string) bool {
	return slices.Contains([]string{"false", "off", "no", "n", "0"}, strings.ToLower(value))
}

func flag(e *etree.Element, spellings ...string) bool { return IsTrue(attr(e, spellings...)) }

func optionalFlag(e *etree.Element, spellings ...string) *bool {
	if attr(e, spellings...) == "" {
		return nil
	}
	return new(flag(e, spellings...))
}

// number reads an integer attribute; anything else is 0.
func number(e *etree.Element, spellings ...string) int {
	n, _ := strconv.Atoi(attr(e, spellings...))
	return n
}

// score reads a count that may be INFINITY.
func score(e *etree.Element, name string) int { return max(parseScore(attr(e, name)), 0) }

func parseScore(text string) int {
	n, _ := strconv.Atoi(strings.Replace(strings.ToUpper(text), "INFINITY", strconv.Itoa(Infinity), 1))
	return min(max(n, -Infinity), Infinity)
}

// ensure returns the first child with that tag, and makes one if there is none.
func ensure(parent *etree.Element, tag string) *etree.Element {
	if child := parent.SelectElement(tag); child != nil {
		return child
	}
	return parent.CreateElement(tag)
}

func remove(e *etree.Element) { e.Parent().RemoveChild(e) }

// removeChildren also drops the text between them. Removing them one by one would take quadratic time.
func removeChildren(parent *etree.Element, unwanted func(*etree.Element) bool) {
	parent.Child = slices.DeleteFunc(parent.Child, func(token etree.Token) bool {
		child, isElement := token.(*etree.Element)
		return !isElement || unwanted(child)
	})
	parent.ReindexChildren()
}
