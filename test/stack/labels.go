package stack

import "maps"

// Labels are those of a series, a target or an alert.
type Labels = map[string]string

// with returns a copy that has the label, unless labels already does.
func with(labels Labels, name, value string) Labels {
	all := Labels{name: value}
	maps.Copy(all, labels)
	return all
}

func includes[Name, Value ~string](have map[Name]Value, want Labels) bool {
	for name, value := range want {
		if string(have[Name(name)]) != value {
			return false
		}
	}
	return true
}
