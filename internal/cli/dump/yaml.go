package dump

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"sigs.k8s.io/yaml"
)

var (
	yamlKey  = regexp.MustCompile(`\A["']?([a-z][\w.-]*)["']?:(?:\s|\z)`)
	yamlLine = regexp.MustCompile(`\byaml: line (\d+):`)
	// At the margin, these go on with a document: a blank line, a comment, an item, or the end of something in flow style.
	yamlGoesOn = regexp.MustCompile(`\A(?:\s*\z|#|-(?:\s|\z)|[]}])`)
)

// takeYAML returns the document at the cursor, and its keys at the margin. A file may go on with anything, such as a prompt,
// or the same keys again: `oc get -o yaml >> FILE` leaves out the --- between two.
func takeYAML(c *cursor) (document []byte, keys map[string]bool) {
	indentOf := func(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " \t")) }
	margin, keys := indentOf(c.peekLine()), map[string]bool{}
	for line := c.peekLine(); len(line) > 0; line = c.peekLine() {
		indent := indentOf(line)
		switch key := yamlKey.FindSubmatch(line[indent:]); {
		case indent == margin && key != nil && !keys[string(key[1])] && string(key[1]) != "error":
			keys[string(key[1])] = true
		case len(document) > 0 && indent <= margin && !yamlGoesOn.Match(line[indent:]):
			return document, keys
		}
		document = append(document, c.takeLine()...)
	}
	return document, keys
}

// listToJSON converts a list, as kubectl prints it, an item at a time: the parser's tree is 25 times the size of its text.
// It gives up on anything else, such as an alias from one item to another.
func listToJSON(text []byte) (converted []byte, ok bool) {
	head, rest, _ := bytes.Cut(text, []byte("\nitems:\n"))
	converted = []byte(`{"items":[`)
	for bytes.HasPrefix(rest, []byte("- ")) {
		end := 0
		for line := range bytes.Lines(rest) {
			if end > 0 && line[0] != ' ' && line[0] != '\n' {
				break
			}
			end += len(line)
		}
		item, err := yaml.YAMLToJSON(rest[:end])
		if err != nil {
			return nil, false
		}
		converted, rest = append(append(converted, item[1:len(item)-1]...), ','), rest[end:]
	}
	if !bytes.HasSuffix(converted, []byte(",")) || !yamlKey.Match(rest) {
		return nil, false
	}
	others, err := yaml.YAMLToJSON(slices.Concat(head, newline, rest))
	if err != nil || !bytes.HasPrefix(others, []byte(`{"`)) {
		return nil, false
	}
	return append(append(converted[:len(converted)-1], "],"...), others[1:]...), true
}

// readYAML reads one document. Its errors give the file's own line, and quote nothing, since the text may hold credentials.
func (f *file) readYAML() error {
	d := f.newDocument()
	text, keys := takeYAML(f.cursor)
	// This spares decoding most of a must-gather. A list whose kind has been cut off may have gone on to anything.
	if signs, matters := f.signsIn(text); !f.Named && !matters && len(signs) == 0 && (!keys["items"] || keys["kind"]) {
		return nil
	}
	converted, isList := listToJSON(text)
	var err error
	if !isList {
		converted, err = yaml.YAMLToJSON(text)
	}
	if at := yamlLine.FindStringSubmatch(fmt.Sprint(err)); at != nil {
		offset, _ := strconv.Atoi(at[1])
		return fmt.Errorf("the YAML is malformed or cut short near line %d", d.start+offset-1)
	}
	if err != nil || !bytes.ContainsAny(converted[:1], "{[") {
		return fmt.Errorf("the YAML that starts on line %d is malformed", d.start)
	}
	if err := d.decodeJSON(json.NewDecoder(bytes.NewReader(converted))); err != nil {
		return err
	}
	return d.finish()
}
