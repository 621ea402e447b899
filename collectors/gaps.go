package collectors

import "github.com/outrigger/outrigger/internal/kube/snapshot"

// Gap is why saved files prove less than a live cluster would. They still show faults.
type Gap struct {
	// Why has no full stop, and Save completes "Add ...".
	Why, Save string
	// Evidence is what the gap withholds. Without any, Why is a note in whole sentences.
	Evidence []snapshot.Evidence
	// Unusable means that the evidence was given and contradicts itself. Otherwise the files do not cover it.
	Unusable bool
}

func lacks(why, save string, evidence ...snapshot.Evidence) []Gap {
	return []Gap{{Why: why, Save: save, Evidence: evidence}}
}

func note(text string) []Gap { return []Gap{{Why: text}} }

// GapsIn says what saved files may lack.
func (source Source) GapsIn(s snapshot.Snapshot) (gaps []Gap) {
	if source.Gaps != nil {
		return source.Gaps(s)
	}
	for _, need := range source.Needs {
		if need.In(s.Cluster).Name == "" && s.List(need).Partial() {
			gaps = append(gaps, lacks("the input may lack "+string(source.Name), s.Save(source.Needs...), snapshot.Evidence(source.Name))...)
		}
	}
	return gaps
}
