package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/internal/sys/metric"
	"github.com/outrigger/outrigger/rules"
	"github.com/outrigger/outrigger/test/samples"
	"github.com/outrigger/outrigger/test/stack"
)

var (
	evidenceSeed  = flag.Uint64("evidence-seed", 1, "Picks the parts that are harmed, and where they are cut.")
	evidenceTries = flag.Int("evidence-tries", 1, "For each fault, how many more harms are tried than those to the parts that show it.")
)

type harm string

const (
	unharmed harm = ""
	removed  harm = "removed"
	cut      harm = "cut"
	// aged puts the part of the site from two days before, when it was healthy, in the place of today's.
	aged harm = "aged"
)

type harmedInput struct {
	parts map[string]string
	part  string
	harm  harm
}

func TestNoHarmToTheInputHidesAFault(t *testing.T) {
	t.Parallel()
	now := time.Now()
	before, healthy := healthySite(t).save(t, now.Add(-48*time.Hour)), healthySite(t).save(t, now)
	judges := map[string]func(*testing.T, harmedInput) verdicts{"check": byCheck, "the rules": byRules}
	for way, judge := range judges {
		if got := judge(t, harmedInput{parts: healthy}); len(got) != 14 || slices.Contains(slices.Collect(maps.Values(got)), false) {
			t.Fatalf("through %s, want all 14 conditions of the healthy site good, got %v", way, got)
		}
	}

	random, allParts := rand.New(rand.NewPCG(*evidenceSeed, 0)), slices.Sorted(maps.Keys(healthy))
	for n, fault := range hiddenFaults {
		site, id := healthySite(t), fault.name+"/"+fault.condition
		fault.cause(t, site)
		pacemakerChanged := site.cib.XML() != healthySite(t).cib.XML()
		parts := site.save(t, now)
		inputs := []harmedInput{{parts: parts}}
		for _, part := range allParts {
			if ofCIB := part == statusPart || part == cibPart; ofCIB && pacemakerChanged || !ofCIB && parts[part] != healthy[part] {
				inputs = append(inputs, harmedInput{parts, part, removed}, harmedInput{parts, part, cut}, harmedInput{parts, part, aged})
			}
		}
		for range *evidenceTries {
			inputs = append(inputs, harmedInput{parts, allParts[random.IntN(len(allParts))], []harm{removed, cut, aged}[random.IntN(3)]})
		}
		for _, in := range inputs {
			switch in.parts = maps.Clone(parts); in.harm {
			case removed:
				delete(in.parts, in.part)
			case cut:
				in.parts[in.part] = parts[in.part][:random.IntN(len(strings.TrimSpace(parts[in.part])))]
			case aged:
				in.parts[in.part] = before[in.part]
			}
			for way, judge := range judges {
				if good, judged := judge(t, in)[id]; good || !judged && in.harm == unharmed {
					t.Errorf("seed %d, fault %d: through %s, with %s %s, %s is good=%t, judged=%t; that part is\n%s",
						*evidenceSeed, n, way, in.part, in.harm, id, good, judged, in.parts[in.part])
				}
			}
		}
	}
}

// verdicts says of each NAME/CONDITION that has one whether it is good.
type verdicts map[string]bool

func writeParts(t *testing.T, parts map[string]string) string {
	dir := t.TempDir()
	for name, text := range parts {
		stack.WriteFile(t, dir, name, text)
	}
	return dir
}

func byCheck(t *testing.T, in harmedInput) verdicts {
	// Saved objects and a disk's header do not say when they were saved, so nothing could tell that they are old.
	if in.harm == aged && !slices.Contains([]string{statusPart, cibPart, votesPart}, in.part) {
		return nil
	}
	got := verdicts{}
	for _, c := range runCheck(t, anyExitCode, "", writeParts(t, in.parts)).Conditions {
		if c.Status != check.Unknown {
			got[c.Name+"/"+c.Condition] = !c.Bad()
		}
	}
	return got
}

// byRules has the exporter read Pacemaker's parts, and the collectors Kubernetes'. An aged part was last read 3 minutes ago.
func byRules(t *testing.T, in harmedInput) verdicts {
	dir, now := writeParts(t, in.parts), time.Now()
	if in.harm == aged {
		stack.Must(t, os.Chtimes(filepath.Join(dir, in.part), time.Time{}, now.Add(-48*time.Hour)))
	}
	bin := t.TempDir()
	for program, script := range map[string]string{
		"corosync-cmapctl": "true", "corosync-quorumtool": "cat " + votesPart,
		"sbd": `[ "$4" = list ] || { cat ` + disksPart + ` && ! grep -q NOT ` + disksPart + `; }`,
	} {
		stack.Must(t, os.Chmod(stack.WriteFile(t, bin, program, "#!/bin/sh\ncd '"+dir+"'\n"+script), 0o755))
	}
	exporter := stack.Exec(t, stack.Binary(t, "exporter"), "--once", "--pacemaker.file-max-age=5m", "--pacemaker.file="+filepath.Join(dir, statusPart),
		"--pacemaker.config-file="+filepath.Join(dir, cibPart), "--sbd.config-file="+filepath.Join(dir, sbdPart), "--path.rootfs="+bin)
	exporter.Env = []string{"TZ=UTC", "PATH=" + bin + ":" + filepath.Dir(stack.SystemTool(t, "crm_simulate")) + ":/usr/bin:/bin"}
	page, _ := exporter.Output() // a collector that fails is on the page
	lines := slices.Concat(samples.Parse(string(page)), samples.Of(t, kubernetesFacts(in.parts, now)))

	late := map[string]string{votesPart: "corosync", disksPart: "sbd", "nodes": "nodes", "pools": "pools", "routers": "routers", "operators": "operators", "version": "operators"}[in.part]
	var store eval.Store
	for _, line := range lines {
		series, values, err := eval.Parser.ParseSeriesDesc("outrigger_" + strings.Replace(line, "+Inf", "Inf", 1))
		stack.Must(t, err)
		at := now
		if in.harm == aged && late != "" && series.Get("collector") == late {
			at = now.Add(-3 * time.Minute)
		}
		store.Add(series, at, values[0].Value)
	}
	shipped, err := eval.Load(rules.FS, "conditions.yaml")
	stack.Must(t, err)
	result, err := eval.Evaluate(t.Context(), shipped, &store, eval.Schedule{Start: now, End: now, Step: time.Minute})
	stack.Must(t, err)
	conditions, err := result.Query(t.Context(), "outrigger:condition", now)
	stack.Must(t, err)
	got := verdicts{}
	for _, s := range conditions {
		id := s.Metric.Get("name") + "/" + s.Metric.Get("condition")
		got[id] = got[id] || s.Metric.Get("reason") == "AsExpected"
	}
	return got
}

func decoded[T any](text string) ([]*T, error) {
	var list struct{ Items []*T }
	if err := json.Unmarshal([]byte(text), &list); err != nil {
		return nil, fmt.Errorf("the list cannot be read: %w", err)
	}
	return list.Items, nil
}

// kubernetesFacts fails each collector that lacks one of its lists, as the exporter does.
func kubernetesFacts(parts map[string]string, now time.Time) (all metric.Metrics) {
	add := func(name collectors.Name, facts metric.Metrics, errs ...error) {
		if at := slices.IndexFunc(errs, func(err error) bool { return err != nil }); at >= 0 {
			all = append(all, collectors.Health(name, errs[at], time.Time{})...)
		} else {
			all = slices.Concat(all, facts, collectors.Health(name, nil, now))
		}
	}
	known, nodesErr := decoded[corev1.Node](parts["nodes"])
	pools, poolsErr := decoded[mcfgv1.MachineConfigPool](parts["pools"])
	pods, podsErr := decoded[corev1.Pod](parts["routers"])
	operators, operatorsErr := decoded[configv1.ClusterOperator](parts["operators"])
	routers := workloads.OpenShiftRouters().Controllers(pods)
	add(collectors.NodesName, slices.Concat(collectors.Nodes(known, nodes.DualReplica), collectors.Quorum(known, nodes.DualReplica), collectors.Kubelets(known, "", nil, now)), nodesErr)
	add(collectors.PoolsName, collectors.Pools(pools, known, nodes.DualReplica), nodesErr, poolsErr)
	add(collectors.RoutersName, slices.Concat(collectors.Routers(routers, known, now), collectors.RouterHealth(routers, nil, now)), nodesErr, podsErr)
	// The collector works without a ClusterVersion that it cannot read.
	ofOperators := collectors.Operators(operators)
	if versions, err := decoded[configv1.ClusterVersion](parts["version"]); err == nil {
		ofOperators = append(ofOperators, collectors.ClusterVersion(versions[0], operators)...)
	}
	add(collectors.OperatorsName, ofOperators, operatorsErr)
	return all
}
