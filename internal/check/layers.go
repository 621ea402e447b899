package check

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"time"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/corosync"
	"github.com/outrigger/outrigger/internal/metric"
	"github.com/outrigger/outrigger/internal/sbd"
)

// layerKey names one node's view of Corosync or SBD. That takes several commands, so a folder's files count as one.
type layerKey struct {
	folder    string
	collector collectors.Name
}

type layerText struct {
	files []file
	text  []byte
}

func (in *input) layerReader(collector collectors.Name) func(file, []byte) error {
	return func(f file, text []byte) error {
		key := layerKey{path.Dir(f.name), collector}
		layer := cmp.Or(in.layers[key], &layerText{})
		layer.files, layer.text = append(layer.files, f), append(append(layer.text, text...), '\n')
		in.layers[key] = layer
		return nil
	}
}

func (in *input) collectLayers() {
	for _, key := range slices.SortedFunc(maps.Keys(in.layers), func(a, b layerKey) int {
		return cmp.Or(cmp.Compare(a.folder, b.folder), cmp.Compare(a.collector, b.collector))
	}) {
		layer := in.layers[key]
		facts, err := layerFacts(key.collector, string(layer.text))
		if err != nil {
			in.fail(layer.files[0], err)
			continue
		}
		in.addTarget(layer.files[0].name, time.Time{}, facts, collectors.Health(key.collector, nil, in.clock()))
		for _, f := range layer.files {
			in.report.read(f.name)
		}
	}
}

func layerFacts(collector collectors.Name, text string) (metric.Metrics, error) {
	if collector == collectors.SBDName {
		state, err := sbd.ParseSaved(text)
		return collectors.SBD(state), err
	}
	state, err := corosync.Parse(text)
	if err != nil {
		return nil, err
	}
	return collectors.Corosync(state), nil
}
