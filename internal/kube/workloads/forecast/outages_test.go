package forecast_test

import (
	"fmt"
	"regexp"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	wt "github.com/outrigger/outrigger/test/workloadtest"
)

func TestWhichOutagesALostNodeExplains(t *testing.T) {
	lostAt := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	web := func(on string, unready ...time.Duration) func(*cluster) {
		return func(c *cluster) {
			c.Deployment("web", on)
			for _, after := range unready {
				pod := c.Pods[0]
				if pod.CreationTimestamp = metav1.NewTime(lostAt.Add(after)); pod.Spec.NodeName != "" {
					pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionFalse, LastTransitionTime: pod.CreationTimestamp}}
					pod.CreationTimestamp = metav1.NewTime(lostAt.Add(-24 * time.Hour))
				}
			}
		}
	}
	cordoned := func(c *cluster) { c.Nodes[0].Spec.Unschedulable = true }
	const withA, byItself = "[{shop/Deployment/web a}]", "[{shop/Deployment/web }]"
	type given = []func(*cluster)
	for name, c := range map[string]struct {
		given given
		want  string
	}{
		"its pod still says Ready":           {given{web("a")}, withA},
		"its pod was marked with the node":   {given{web("a", time.Second)}, withA},
		"the same under a cordon":            {given{web("a", time.Second), cordoned}, withA},
		"its replacement has no node":        {given{web(wt.Unscheduled, time.Minute)}, withA},
		"it was drained before the reboot":   {given{web(wt.Unscheduled, -time.Minute), cordoned}, byItself},
		"it had been failing for an hour":    {given{web("a", -time.Hour)}, byItself},
		"it had been Pending for an hour":    {given{web(wt.Unscheduled, -time.Hour)}, byItself},
		"it was first deployed the next day": {given{web(wt.Unscheduled, 24*time.Hour)}, byItself},
		"it fails on the other node":         {given{web("b", time.Second)}, byItself},
		"it has a pod on the other node":     {given{web("a b", time.Second)}, "[]"},
		"it is meant to stop":                {given{web("a"), func(c *cluster) { c.NodeLocal = regexp.MustCompile("web") }}, "[]"},
		"a DaemonSet and a Job":              {given{func(c *cluster) { c.DaemonSet("logs", "a"); c.Job("backup", "a") }}, "[]"},
	} {
		objects := wt.New("shop", "a", "b")
		objects.Nodes[0].Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionUnknown, LastTransitionTime: metav1.NewTime(lostAt)}}
		for _, change := range c.given {
			change(objects)
		}
		for _, form := range []string{"whole", "trimmed"} {
			if got := fmt.Sprint(forecast.New(objects.Objects).Outages()); got != c.want {
				t.Errorf("%s, %s: got %s, want %s", name, form, got, c.want)
			}
			each(objects.Pods, forecast.PodTrimmer())
		}
	}
}
