package dump

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"

	"github.com/outrigger/outrigger/internal/kube/snapshot"
)

// pick keeps these fields. It leaves a value of another shape as it is, for the decoder to refuse.
func pick(f snapshot.Fields, raw json.RawMessage) any {
	var object map[string]json.RawMessage
	var items []json.RawMessage
	switch raw = bytes.TrimSpace(raw); {
	case f != nil && bytes.HasPrefix(raw, []byte("{")) && json.Unmarshal(raw, &object) == nil:
		picked := map[string]any{}
		for name, inner := range f {
			if value, has := object[name]; has {
				picked[name] = pick(inner, value)
			}
		}
		return picked
	case f != nil && bytes.HasPrefix(raw, []byte("[")) && json.Unmarshal(raw, &items) == nil:
		picked := make([]any, len(items))
		for i, item := range items {
			picked[i] = pick(f, item)
		}
		return picked
	default:
		return inRFC3339(raw)
	}
}

var otherTime = regexp.MustCompile(`\A"(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d(?:\.\d+)?) ?(?:Z|([-+]\d\d):?(\d\d))"\z`)

// inRFC3339 rewrites a time as Kubernetes spells it. YAML allows a space in one, and Python's library writes it so.
func inRFC3339(value json.RawMessage) json.RawMessage {
	switch m := otherTime.FindSubmatch(value); {
	case m == nil:
		return value
	case m[3] == nil:
		return fmt.Appendf(nil, `"%sT%sZ"`, m[1], m[2])
	default:
		return fmt.Appendf(nil, `"%sT%s%s:%s"`, m[1], m[2], m[3], m[4])
	}
}
