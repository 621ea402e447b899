package forecast_test

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	wt "github.com/outrigger/outrigger/test/workloadtest"
)

func TestWhereAnEvictedPodWouldGo(t *testing.T) {
	web := func(on string, changes ...wt.Change) func(*cluster) {
		return func(c *cluster) { c.Deployment("web", on, append(changes, wt.Requests("cpu=1"))...) }
	}
	other := func(on string, changes ...wt.Change) func(*cluster) {
		return func(c *cluster) { c.Deployment("other", on, changes...) }
	}
	claim := func(driver string, mode corev1.PersistentVolumeAccessMode, nodes ...string) func(*cluster) {
		return func(c *cluster) { c.Claim("data", driver, mode, nodes...) }
	}
	type given = []func(*cluster)
	for name, c := range map[string]struct {
		given given
		want  string
	}{
		"a free node":             {given{web("a a")}, "[b]"},
		"as even as can be":       {given{web("a a b")}, "[] no_node"},
		"a full node":             {given{web("a a"), other("b", wt.Requests("cpu=3500m"))}, "[] no_room"},
		"room only by preemption": {given{web("a a", wt.Priority(100, mayPreempt)), other("b", wt.Requests("cpu=3500m"))}, "[] no_room"},
		"a waiting pod is first":  {given{web("a a"), other(wt.Unscheduled, wt.Requests("cpu=3500m"))}, "[] no_room"},
		"a node selector":         {given{web("a a", wt.Selects(host+"=a"))}, "[] node_selector"},
		"a node name":             {given{web("a a", wt.Pinned("a"))}, "[] node_name"},
		"a local volume":          {given{claim(wt.FileDriver, corev1.ReadWriteOnce, "a"), web("a a", wt.Mounts("data"))}, "[] volume_affinity"},
		"its sibling's disk":      {given{claim(wt.BlockDriver, corev1.ReadWriteOnce), web("a a", wt.Mounts("data"))}, "[] volume_attached"},
		"a shared volume":         {given{claim(wt.FileDriver, corev1.ReadWriteMany), web("a a", wt.Mounts("data"))}, "[b]"},
		"a webhook that is down":  {given{web("a a"), other("b", wt.Crashes), func(c *cluster) { c.Webhook("other", "pods") }}, "[] webhook"},
	} {
		objects := wt.New("shop", "a", "b")
		for _, add := range c.given {
			add(objects)
		}
		model := forecast.New(objects.Objects)
		for range 2 {
			found := model.Relocate("shop", "web-0")
			got := fmt.Sprint(found.To)
			if found.Cause != "" {
				got += " " + string(found.Cause)
			}
			if got != c.want {
				t.Errorf("%s: got %s, want %s", name, got, c.want)
			}
		}
	}
}

func TestOnlyADeploymentThatAsksHasDuplicates(t *testing.T) {
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	const movable = "[{shop/Deployment/web a 1 true}]"
	for _, c := range []struct {
		namespace, own, on string
		readyFor           time.Duration
		want               string
	}{
		{"", "true", "a a", time.Minute, movable}, {"true", "", "a a", time.Minute, movable},
		{"", "", "a a", time.Minute, "[]"}, {"true", "false", "a a", time.Minute, "[]"},
		{"", "true", "a b", time.Minute, "[]"}, {"", "true", "a a", time.Second, "[]"},
		{"", "true", "a a b", time.Minute, "[{shop/Deployment/web a 1 false}]"},
	} {
		objects := wt.New("shop", "a", "b")
		objects.StatefulSet("db", "a a")
		for meta, value := range map[*metav1.ObjectMeta]string{&objects.Deployment("web", c.on).ObjectMeta: c.own, &objects.Namespaces[0].ObjectMeta: c.namespace} {
			if value != "" {
				metav1.SetMetaDataAnnotation(meta, workloads.SpreadAnnotation, value)
			}
		}
		for _, pod := range objects.Pods {
			pod.Status.Conditions[0].LastTransitionTime = metav1.NewTime(now.Add(-c.readyFor))
		}
		if got := fmt.Sprint(forecast.New(objects.Objects).Duplicates(now)); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
