package dump

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"

	"sigs.k8s.io/yaml"
)

// The YAML library takes twenty times the size of what it is given. A document is therefore cut, by its indentation,
// into a list's items and the remainder, and each piece is decoded alone.

var (
	yamlKey = regexp.MustCompile(`\A([a-z][\w.-]*):(?:\s|\z)`)
	// A later item may refer to an anchor, so from there on the items stay together.
	yamlAnchor = regexp.MustCompile(`[:-] +&\w+\s`)
	yamlLine   = regexp.MustCompile(`\byaml: line (\d+):`)
)

// piece is some lines, and the number of the first.
type piece struct {
	text []byte
	line int
}

func (p *piece) add(c *cursor) {
	if len(p.text) == 0 {
		p.line = c.line
	}
	p.text = append(p.text, c.takeLine()...)
}

// decode gives the file's own line in an error. Other errors could quote the text, which may hold credentials.
func (p piece) decode(into any) error {
	converted, err := yaml.YAMLToJSON(p.text)
	if err == nil && json.Unmarshal(converted, into) == nil {
		return nil
	}
	if at := yamlLine.FindStringSubmatch(fmt.Sprint(err)); at != nil {
		offset, _ := strconv.Atoi(at[1])
		return fmt.Errorf("the YAML is malformed or cut short near line %d", p.line+offset-1)
	}
	return fmt.Errorf("the YAML that starts on line %d is malformed", p.line)
}

// split returns a line's indentation and the rest, which is empty for a blank line or a comment.
func split(line []byte) (indent int, content []byte) {
	content = bytes.TrimLeft(line, " ")
	indent, content = len(line)-len(content), bytes.TrimRight(content, " \t\r\n")
	if bytes.HasPrefix(content, []byte("#")) {
		return indent, nil
	}
	return indent, content
}

func startsItem(content []byte) bool {
	return string(content) == "-" || bytes.HasPrefix(content, []byte("- "))
}

// readYAML reads up to the first line that cannot belong to the document, as when a key comes again:
// `oc get -o yaml >> FILE` leaves out the --- between two.
func (f *file) readYAML() error {
	d, seen := f.newDocument(), map[string]bool{}
	base, first := split(f.peekLine())
	if d.bare = startsItem(first); d.bare {
		if err := d.readItems(); err != nil {
			return err
		}
		return d.finish()
	}
	var remainder piece
	for len(f.peekLine()) > 0 {
		indent, content := split(f.peekLine())
		if len(content) == 0 || indent > base || indent == base && startsItem(content) {
			remainder.add(f.cursor)
			continue
		}
		key := yamlKey.FindSubmatch(content)
		if indent < base || key == nil || seen[string(key[1])] || string(key[1]) == "error" {
			break
		}
		seen[string(key[1])] = true
		if remainder.add(f.cursor); string(content) == "items:" {
			if err := d.readItems(); err != nil {
				return err
			}
		}
	}
	if len(remainder.text) == 0 {
		remainder.add(f.cursor)
	}
	if !d.hasItems && !f.Named && !f.mayMatter(remainder.text) {
		return nil
	}
	if err := remainder.decode(&d.fields); err != nil {
		return err
	}
	// Items in flow style, or none.
	var items []json.RawMessage
	if json.Unmarshal(d.fields["items"], &items) == nil && items != nil {
		d.hasItems = true
	}
	for _, item := range items {
		if err := d.addItem(item); err != nil {
			return err
		}
	}
	return d.finish()
}

// readItems reads a block sequence, if one comes next.
func (d *document) readItems() error {
	var item piece
	level, together := -1, false
	for len(d.peekLine()) > 0 {
		indent, content := split(d.peekLine())
		if len(content) > 0 && (level < 0 || indent <= level) {
			if indent < level || !startsItem(content) {
				break
			}
			level, d.hasItems = indent, true
			if together = together || bytes.IndexByte(item.text, '&') >= 0 && yamlAnchor.Match(item.text); !together {
				if err := d.addYAMLItems(item); err != nil {
					return err
				}
				item.text = item.text[:0]
			}
		}
		item.add(d.cursor)
	}
	return d.addYAMLItems(item)
}

var itemKind = regexp.MustCompile(`\A\s*- +apiVersion:`)

func (d *document) addYAMLItems(p piece) error {
	// An item that names its own type can be told by its text, which spares decoding most of a must-gather.
	if !d.Named && itemKind.Match(p.text) && !d.mayMatter(p.text) {
		return nil
	}
	var items []json.RawMessage
	if err := p.decode(&items); err != nil {
		return err
	}
	for _, item := range items {
		if err := d.addItem(item); err != nil {
			return err
		}
	}
	return nil
}
