package forecast_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/test/nodetest"
	wt "github.com/outrigger/outrigger/test/workloadtest"
)

func TestOwners(t *testing.T) {
	tell(t, []story{
		{name: "two replicas apart", build: func(c *cluster) { c.Deployment("web", "a b") }, loss: "-", drain: "-"},
		{name: "two replicas together", build: func(c *cluster) { c.Deployment("web", "a a") }, loss: "web returns", drain: "web returns"},
		{name: "a StatefulSet", build: func(c *cluster) { c.StatefulSet("db", "a") }, loss: "db stops not_replaced:StatefulSet", fenced: "db returns", drain: "db returns"},
		{name: "a StatefulSet with no grace", build: func(c *cluster) { c.StatefulSet("db", "a", wt.NoGrace) }, loss: "db returns", drain: "db returns"},
		{name: "a StatefulSet behind a pod that crashes", build: func(c *cluster) {
			c.StatefulSet("db", "b a")
			c.Pods[0].Status.Conditions = nil
		}, loss: "db stops not_replaced:StatefulSet", fenced: "db stops ordered_ready:db-0", drain: "db stops ordered_ready:db-0"},
		{name: "the same in parallel", build: func(c *cluster) {
			c.StatefulSet("db", "b a", wt.NoGrace).Spec.PodManagementPolicy = appsv1.ParallelPodManagement
			c.Pods[0].Status.Conditions = nil
		}, loss: "db returns", drain: "db returns"},
		{name: "no controller", build: func(c *cluster) { c.Pod("tool", "a") }, loss: "tool stops no_controller", drain: "tool stops no_controller"},
		{name: "every taint tolerated", build: func(c *cluster) { c.Deployment("web", "a", wt.Tolerates("")) }, loss: "web stops toleration", drain: "web returns"},
		{name: "unreachable tolerated", build: func(c *cluster) { c.Deployment("web", "a", wt.Tolerates(corev1.TaintNodeUnreachable)) },
			loss: "web stops toleration", fenced: "web returns", drain: "web returns"},
		{name: "a node's name", build: func(c *cluster) { c.Deployment("web", "a", wt.Pinned("a")) }, loss: "web stops node_name", drain: "web returns"},
		{name: "what is no loss", build: func(c *cluster) {
			c.DaemonSet("agent", "a")
			c.Job("backup", "a")
			c.Job("done", "a", wt.Finishes)
			c.Pod("debug", "a", wt.RunsOnce)
			c.Pod("etcd", "a", func(p *corev1.Pod) { p.Annotations = map[string]string{corev1.MirrorPodAnnotationKey: "hash"} })
			c.StatefulSet("broken", "a", wt.Crashes)
		}, loss: "-", drain: "-"},
		{name: "a sibling on a dead node", build: func(c *cluster) {
			c.Node("c", "", nodetest.NotReady)
			c.StatefulSet("db", "a c")
		}, loss: "db stops not_replaced:StatefulSet", fenced: "db returns", drain: "db returns"},
		{name: "a sibling that is going", build: func(c *cluster) {
			c.Deployment("web", "a b")
			c.Pods[1].DeletionTimestamp = new(metav1.Now())
		}, loss: "web returns", drain: "web returns"},
	})
}

func TestPlaces(t *testing.T) {
	nowhere := func(name, cause string, build func(*cluster)) story {
		return story{name: name, build: build, loss: "web stops " + cause, drain: "web waits " + cause}
	}
	tell(t, []story{
		nowhere("a cordon", "no_node", func(c *cluster) { nodetest.Cordoned(c.Nodes[1]); c.Deployment("web", "a") }),
		nowhere("a selector", "node_selector:"+host, func(c *cluster) { c.Deployment("web", "a", wt.Selects(host+"=a")) }),
		nowhere("a taint", "taint:gpu", func(c *cluster) { wt.Tainted("gpu")(c.Nodes[1]); c.Deployment("web", "a") }),
		nowhere("a host port", "host_port:80/TCP", func(c *cluster) {
			c.Deployment("web", "a", wt.HostPort(80))
			c.Deployment("other", "b", wt.HostPort(80))
		}),
		nowhere("another's anti-affinity", "anti_affinity:"+host, func(c *cluster) { c.Deployment("web", "a"); c.Deployment("other", "b", wt.Apart("app=web", host)) }),
		nowhere("an affinity", "affinity:"+host, func(c *cluster) { c.Deployment("web", "a", wt.Beside("app=agent", host)); c.DaemonSet("agent", "a") }),
		nowhere("cores", "no_room:cpu", func(c *cluster) {
			c.Deployment("web", "a", wt.Requests("cpu=2"))
			c.Deployment("other", "b", wt.Requests("cpu=2001m"))
		}),
		nowhere("an extended resource", "no_room:example.com/gpu", func(c *cluster) {
			wt.Offers("example.com/gpu=1")(c.Nodes[0])
			c.Deployment("web", "a", wt.Requests("example.com/gpu=1"))
		}),
		nowhere("the pod count", "no_room:pods", func(c *cluster) { wt.Offers("pods=1")(c.Nodes[1]); c.Deployment("web", "a"); c.DaemonSet("agent", "b") }),
		{name: "what it must be beside moves for good", build: func(c *cluster) {
			c.Deployment("cache", "a")
			c.Deployment("web", "a", wt.Beside("app=cache", host), wt.Selects(host+"=a"))
		}, loss: "web stops node_selector:" + host + ", cache returns", drain: "web stops node_selector:" + host + ", cache returns"},
		{name: "a finished pod takes no room", build: func(c *cluster) {
			c.Deployment("web", "a", wt.Requests("cpu=4"))
			c.Job("done", "b", wt.Requests("cpu=4"), wt.Finishes)
		}, loss: "web returns", drain: "web returns"},
		{name: "its own Terminating pod is in the zone", build: func(c *cluster) {
			c.Nodes[0].Labels[zone], c.Nodes[1].Labels[zone] = "one", "one"
			c.Deployment("web", "a", wt.Apart("app=web", zone))
		}, loss: "web stops anti_affinity:" + zone, fenced: "web returns", drain: "web returns"},
		{name: "room for either but not both", build: func(c *cluster) {
			c.Deployment("api", "a", wt.Requests("cpu=2"))
			c.Deployment("web", "a", wt.Requests("cpu=2"))
			c.Deployment("other", "b", wt.Requests("cpu=1"))
		}, loss: "api stops? no_room:cpu, web stops? no_room:cpu", drain: "api waits? no_room:cpu, web waits? no_room:cpu"},
		{name: "a small pod may take the only large place", build: func(c *cluster) {
			c.Node("c", "", wt.Offers("cpu=1"))
			wt.Offers("cpu=3")(c.Nodes[1])
			c.Deployment("large", "a", wt.Requests("cpu=3"))
			c.Deployment("small", "a", wt.Requests("cpu=1"))
		}, loss: "large stops? no_room:cpu, small returns", drain: "large waits? no_room:cpu, small returns"},
		{name: "preemption passes a budget", build: func(c *cluster) {
			c.Deployment("vip", "a", wt.Requests("cpu=3"), wt.Priority(100, mayPreempt))
			c.Deployment("web", "b", wt.Requests("cpu=3"))
			c.Budget("web", "app=web", "max=0")
		}, loss: "web stops preempted:shop/Deployment/vip, vip returns", drain: "web waits preempted:shop/Deployment/vip, vip returns"},
		{name: "a victim may return to the zone", build: func(c *cluster) {
			c.Node("c", zone+"=two")
			c.Nodes[0].Labels[zone], c.Nodes[1].Labels[zone] = "one", "two"
			c.Deployment("vip", "a", wt.Priority(100, mayPreempt))
			c.Deployment("web", "b", wt.Apart("app=vip", zone))
		}, loss: "web stops? preempted:shop/Deployment/vip, vip unjudged? contention", drain: "vip waits? contention, web waits? preempted:shop/Deployment/vip"},
		{name: "a victim may return to the node", build: func(c *cluster) {
			c.Deployment("vip", "a", wt.Priority(100, mayPreempt), wt.Apart("app=web", host))
			c.Deployment("web", "b")
		}, loss: "web stops? preempted:shop/Deployment/vip, vip unjudged? contention", drain: "vip waits? contention, web waits? preempted:shop/Deployment/vip"},
		nowhere("a priority that does not preempt", "no_room:cpu", func(c *cluster) {
			c.Deployment("web", "a", wt.Requests("cpu=3"), wt.Priority(100, corev1.PreemptNever))
			c.Deployment("other", "b", wt.Requests("cpu=3"))
		}),
	})
}

func TestTooManyCoursesAreNotCalledSafe(t *testing.T) {
	c := wt.New("shop", "a", "b")
	for i := range 40 {
		c.Deployment(fmt.Sprint("web", i), "a", wt.Requests("cpu=100m"))
	}
	c.Deployment("other", "b", wt.Requests("cpu=100m"))
	findings := forecast.New(c.Objects).Forecast(forecast.Loss, "a")
	nodetest.Same(t, "shown to stop", strings.Count(brief(findings), "stops? no_room:cpu"), 1)
	nodetest.Same(t, "not judged", strings.Count(brief(findings), "unjudged? contention"), 39)
}

func TestVolumes(t *testing.T) {
	with := func(driver string, mode corev1.PersistentVolumeAccessMode, nodes ...string) func(*cluster) {
		return func(c *cluster) {
			c.Claim("data", driver, mode, nodes...)
			c.Deployment("web", "a", wt.Mounts("data"))
		}
	}
	tell(t, []story{
		{name: "local", build: with(wt.FileDriver, corev1.ReadWriteOnce, "a"), loss: "web stops volume_affinity:data", drain: "web waits volume_affinity:data"},
		{name: "attached", build: with(wt.BlockDriver, corev1.ReadWriteOnce), loss: "web stops volume_attached:data", fenced: "web returns", drain: "web returns"},
		{name: "attached to many", build: with(wt.BlockDriver, corev1.ReadWriteMany), loss: "web returns", drain: "web returns"},
		{name: "never attached", build: with(wt.FileDriver, corev1.ReadWriteOnce), loss: "web returns", drain: "web returns"},
		{name: "for one pod", build: with(wt.FileDriver, corev1.ReadWriteOncePod), loss: "web stops volume_in_use:data", fenced: "web returns", drain: "web returns"},
		{name: "no driver there", build: func(c *cluster) { with(wt.FileDriver, corev1.ReadWriteMany)(c); c.Drivers("b", 8) },
			loss: "web stops no_driver:" + wt.FileDriver, drain: "web stops no_driver:" + wt.FileDriver},
		{name: "preemption frees no attachment", build: func(c *cluster) {
			c.Drivers("b", 1, wt.BlockDriver)
			c.Claim("one", wt.BlockDriver, corev1.ReadWriteMany)
			c.Claim("two", wt.BlockDriver, corev1.ReadWriteMany)
			c.Deployment("vip", "a", wt.Mounts("one"), wt.Priority(100, mayPreempt))
			c.Deployment("web", "b", wt.Mounts("two"))
		}, loss: "vip stops no_room:attachable-volumes-csi-" + wt.BlockDriver, drain: "vip waits no_room:attachable-volumes-csi-" + wt.BlockDriver},
		{name: "a sibling waits for the volume", build: func(c *cluster) {
			c.Claim("data", wt.BlockDriver, corev1.ReadWriteOnce)
			c.Deployment("web", "a b", wt.Mounts("data"), wt.HostPort(80))
			c.Pods[1].Status = corev1.PodStatus{Phase: corev1.PodPending}
		}, loss: "web stops host_port:80/TCP", fenced: "web returns", drain: "web returns"},
	})
}

func TestBudgets(t *testing.T) {
	web := func(on, limit string, changes ...wt.Change) func(*cluster) {
		return func(c *cluster) {
			c.Deployment("web", on, changes...)
			c.Budget("web", "app=web", limit)
		}
	}
	withJob := func(limit, on string) func(*cluster) {
		return func(c *cluster) {
			web("a b", limit)(c)
			c.Job("migrate", on, wt.Finishes, wt.Labelled("app=web"))
		}
	}
	tell(t, []story{
		{name: "none to spare", build: web("a b", "min=2"), loss: "-", drain: "web blocks budget"},
		{name: "a percentage rounds up", build: web("a b", "max=1%"), loss: "-", drain: "-"},
		{name: "one at a time", build: web("a a", "max=1"), loss: "web returns", drain: "-"},
		{name: "the first replacement has no place", build: web("a a", "max=1", wt.Selects(host+"=a")), loss: "web stops node_selector:" + host, drain: "web blocks node_selector:" + host},
		{name: "a spread counts the drained node", build: web("a a b b", "max=1", wt.Spreads(host)), loss: "-", drain: "web blocks spread:" + host},
		{name: "unless it honours taints", build: web("a a b b", "max=1", wt.Spreads(host, wt.HonorsTaints)), loss: "-", drain: "-"},
		{name: "two", build: func(c *cluster) { web("a b", "max=1")(c); c.Budget("whole", "", "min=1") }, loss: "-", drain: "web blocks two_budgets:whole"},
		{name: "crashing pods", build: web("a b", "max=1", wt.Crashes), loss: "-", drain: "web blocks unready_pods"},
		{name: "crashing pods that may go", build: func(c *cluster) {
			web("a b", "max=1", wt.Crashes)(c)
			c.Budgets[0].Spec.UnhealthyPodEvictionPolicy = new(policyv1.AlwaysAllow)
		}, loss: "-", drain: "-"},
		{name: "a finished Job's pod", build: withJob("max=1", "b"), loss: "-", drain: "web blocks budget_failed:Job/migrate"},
		{name: "the same on the drained node", build: withJob("max=1", "a"), loss: "-", drain: "-"},
		{name: "the same with minAvailable", build: withJob("min=1", "b"), loss: "-", drain: "-"},
		{name: "no pods", build: func(c *cluster) { c.Deployment("web", "a b"); c.Budget("old", "app=old", "max=0") }, loss: "-", drain: "-"},
	})
}

func TestAPodThatIsStartingIsNoFaultYet(t *testing.T) {
	c, started := wt.New("shop", "a", "b"), time.Unix(1000, 0)
	c.Deployment("web", "a b")
	c.Budget("web", "app=web", "max=1")
	c.Pods[1].Status = corev1.PodStatus{Phase: corev1.PodRunning, StartTime: &metav1.Time{Time: started}}
	c.Now = started.Add(time.Minute)
	young := forecast.New(c.Objects)
	nodetest.Same(t, "at first", brief(young.Forecast(forecast.Drain, "a")), "web unjudged starting:web-1")
	nodetest.Same(t, "deadlines", young.Deadlines(), []time.Time{started.Add(5 * time.Minute)})
	c.Now = young.Deadlines()[0]
	nodetest.Same(t, "at the deadline", brief(forecast.New(c.Objects).Forecast(forecast.Drain, "a")), "web blocks unready_pods")
}

func TestWebhooks(t *testing.T) {
	guarded := func(resource string, change func(*admissionv1.ValidatingWebhook), changes ...wt.Change) func(*cluster) {
		return func(c *cluster) {
			c.Deployment("policy", "a", changes...)
			c.Deployment("web", "a")
			change(c.Webhook("policy", resource))
		}
	}
	asIs := func(*admissionv1.ValidatingWebhook) {}
	const name = "ValidatingWebhookConfiguration/shop-policy"
	tell(t, []story{
		{name: "it guards itself", build: guarded("pods", asIs),
			loss: "policy stops webhook:" + name + ", web stops webhook:" + name, drain: "policy stops webhook:" + name + ", web stops? webhook:" + name},
		{name: "it spares itself", build: guarded("pods", func(w *admissionv1.ValidatingWebhook) { w.ObjectSelector = wt.Except("policy") }),
			loss: "policy returns, web returns", drain: "policy returns, web returns"},
		{name: "it fails open", build: guarded("pods", func(w *admissionv1.ValidatingWebhook) { w.FailurePolicy = new(admissionv1.Ignore) }),
			loss: "policy returns, web returns", drain: "policy returns, web returns"},
		{name: "it guards another kind", build: guarded("services", asIs), loss: "policy returns, web returns", drain: "policy returns, web returns"},
		{name: "an expression may spare it", build: guarded("pods", func(w *admissionv1.ValidatingWebhook) { w.MatchConditions = []admissionv1.MatchCondition{{}} }),
			loss: "policy unjudged webhook_condition:" + name + ", web unjudged webhook_condition:" + name, drain: "policy waits webhook_condition:" + name + ", web waits webhook_condition:" + name},
		{name: "it guards evictions, and cannot move", build: guarded("pods/eviction", asIs, wt.Selects(host+"=a")),
			loss: "policy stops node_selector:" + host + ", web returns", drain: "web blocks? webhook:" + name + ", policy waits node_selector:" + host + ", web returns?"},
	})
}

func TestWhatCannotBeJudged(t *testing.T) {
	operator := wt.Controller("example.com/v1", "Queue", "queue")
	unjudged := func(name, finding string, build func(*cluster)) story {
		return story{name: name, build: build, loss: fmt.Sprintf(finding, "unjudged"), drain: fmt.Sprintf(finding, "waits")}
	}
	volcano := func(p *corev1.Pod) { p.Spec.SchedulerName = "volcano" }
	tell(t, []story{
		unjudged("another scheduler", "web %s other_scheduler:volcano", func(c *cluster) { c.Deployment("web", "a", volcano) }),
		unjudged("a resource claim", "web %s resource_claim", func(c *cluster) {
			c.Deployment("web", "a", func(p *corev1.Pod) { p.Spec.ResourceClaims = []corev1.PodResourceClaim{{Name: "gpu"}} })
		}),
		unjudged("an unknown controller", "queue %s unknown_controller:Queue.example.com", func(c *cluster) { c.Owned(operator, "queue", "a") }),
		unjudged("a claim that is missing", "web %s missing_object:PersistentVolumeClaim/data", func(c *cluster) { c.Deployment("web", "a", wt.Mounts("data")) }),
		{name: "a pod elsewhere needs no judging", build: func(c *cluster) { c.Deployment("web", "a b", volcano) }, loss: "-", drain: "-"},
		{name: "a budget waits for another scheduler", build: func(c *cluster) { c.Deployment("web", "a a b", volcano); c.Budget("web", "app=web", "max=1") },
			loss: "-", drain: "web unjudged other_scheduler:volcano"},
		{name: "an operator's budget", build: func(c *cluster) {
			c.StatefulSet("queue", "a b")
			c.Budget("queue", "app=queue", "max=0").OwnerReferences = []metav1.OwnerReference{operator}
		}, loss: "-", drain: "queue unjudged operator_budget:Queue.example.com"},
	})
}

func TestNodeLocal(t *testing.T) {
	accept := func(m *metav1.ObjectMeta, value string) {
		metav1.SetMetaDataAnnotation(m, forecast.NodeLocalAnnotation, value)
	}
	local := func(change func(*cluster, *appsv1.Deployment)) func(*cluster) {
		return func(c *cluster) { change(c, c.Deployment("web", "a", wt.Selects(host+"=a"))) }
	}
	const accepted, cause = "web accepted node_selector:" + host, " node_selector:" + host
	tell(t, []story{
		{name: "workload", build: local(func(_ *cluster, d *appsv1.Deployment) { accept(&d.ObjectMeta, "true") }), loss: accepted, drain: accepted},
		{name: "namespace", build: local(func(c *cluster, _ *appsv1.Deployment) { accept(&c.Namespaces[0].ObjectMeta, "true") }), loss: accepted, drain: accepted},
		{name: "flag", build: local(func(c *cluster, _ *appsv1.Deployment) { c.NodeLocal = regexp.MustCompile("^shop/Deployment/web$") }), loss: accepted, drain: accepted},
		{name: "false", build: local(func(_ *cluster, d *appsv1.Deployment) { accept(&d.ObjectMeta, "false") }), loss: "web stops" + cause, drain: "web waits" + cause},
		{name: "the ReplicaSet's old copy", build: local(func(c *cluster, _ *appsv1.Deployment) { accept(&c.ReplicaSets[0].ObjectMeta, "true") }),
			loss: "web stops" + cause, drain: "web waits" + cause},
		{name: "its budget still blocks", build: local(func(c *cluster, d *appsv1.Deployment) {
			accept(&d.ObjectMeta, "true")
			c.Budget("web", "app=web", "min=1")
		}),
			loss: accepted, drain: "web blocks budget"},
	})
}

func TestHowLongUntilItReturns(t *testing.T) {
	c := wt.New("shop", "a", "b")
	c.Deployment("plain", "a")
	c.Deployment("quick", "a", wt.LeavesAfter(10))
	c.Claim("data", wt.BlockDriver, corev1.ReadWriteOnce)
	c.Deployment("volume", "a", wt.LeavesAfter(10), wt.NoGrace, wt.Mounts("data"))
	c.In("guarded")
	c.Deployment("policy", "a", wt.LeavesAfter(100))
	c.Deployment("waiting", "a", wt.LeavesAfter(10))
	c.Webhook("policy", "pods").ObjectSelector = wt.Except("policy")
	for event, want := range map[forecast.Event]string{
		forecast.Loss:       "[2m30s 2m30s 5m50s 1m0s 7m0s]",
		forecast.FencedLoss: "[1m10s 1m10s 1m10s 1m10s 1m10s]",
	} {
		var got []time.Duration
		for _, f := range forecast.New(c.Objects).Forecast(event, "a") {
			got = append(got, f.After)
			nodetest.Same(t, f.Workload, f.To, "b")
		}
		nodetest.Same(t, string(event), fmt.Sprint(got), want)
	}
}
