package snapshot

import "maps"

// Fields picks from a JSON object, or from each in an array. Nil picks all of a value.
//
// Anonymisers and editors leave values of the wrong type, such as a machine ID of zeros that reads as a number.
// So only the fields that a verdict rests on are decoded. A collector that reads another must add it to its need.
type Fields map[string]Fields

// Keep picks all of these fields.
func Keep(names ...string) Fields {
	f := Fields{}
	for _, name := range names {
		f[name] = nil
	}
	return f
}

// With also picks some of one more field.
func (f Fields) With(name string, inner Fields) Fields {
	more := maps.Clone(f)
	more[name] = inner
	return more
}

// Present also picks whether these fields are there, and nothing of what they hold.
func (f Fields) Present(names ...string) Fields {
	more := maps.Clone(f)
	for _, name := range names {
		more[name] = Fields{}
	}
	return more
}

// The fields that most kinds have. The times set the clock, and with the resource version tell which of two copies is the later.
var (
	Metadata       = Keep("name", "namespace", "resourceVersion", "creationTimestamp", "deletionTimestamp").With("managedFields", Keep("time"))
	ConditionTimes = Keep("lastHeartbeatTime", "lastProbeTime", "lastTransitionTime")
	Conditions     = ConditionTimes.With("type", nil).With("status", nil)
)
