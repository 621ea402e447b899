package verdict

import "testing"

func onNode(reason, node string) Fault {
	return Fault{"pacemaker", reason, map[string]string{"node": node}}
}

func TestALostNodeExplainsOnlyWhatIsOnIt(t *testing.T) {
	lost := onNode("NodeOffline", "b")
	for _, other := range []Fault{onNode("NodeNotReady", "b"), onNode("EtcdRecovering", "a")} {
		if !lost.Causes(other) {
			t.Errorf("it does not explain %s", other)
		}
	}
	for _, other := range []Fault{onNode("NodeNotReady", "a"), onNode("FencingUnavailable", "b"), {"pacemaker", "ResourceUnhealthy", map[string]string{"resource": "db"}}} {
		if lost.Causes(other) {
			t.Errorf("it explains %s", other)
		}
	}
}

func TestAFailureOnOneNodeExplainsThatItsResourceRunsNowhere(t *testing.T) {
	unhealthy := func(resource, node string) Fault {
		f := Fault{"pacemaker", "ResourceUnhealthy", map[string]string{"resource": resource}}
		if node != "" {
			f.Object["node"] = node
		}
		return f
	}
	failed := unhealthy("web", "a")
	if nowhere := unhealthy("web", ""); !failed.Causes(nowhere) || Compare(failed, nowhere) >= 0 {
		t.Errorf("%s does not come first and explain %s", failed, nowhere)
	}
	for _, other := range []Fault{unhealthy("db", ""), unhealthy("web", "b")} {
		if failed.Causes(other) {
			t.Errorf("it explains %s", other)
		}
	}
}

func TestACauseExplainsOnlyWhatItBringsAbout(t *testing.T) {
	noQuorum := Fault{Component: "pacemaker", Reason: "NoQuorum"}
	failed := func(resource string) Fault {
		return Fault{"pacemaker", "ResourceUnhealthy", map[string]string{"resource": resource, "node": "b"}}
	}
	for _, c := range []struct {
		cause, other Fault
		want         bool
	}{
		{noQuorum, onNode("NodeUnclean", "b"), true},
		{onNode("NodeUnclean", "b"), noQuorum, false},
		{noQuorum, onNode("FencingUnavailable", "b"), true},
		{noQuorum, Fault{Component: "pacemaker", Reason: "FencingUnavailable"}, false},
		{failed("etcd"), onNode("EtcdRecovering", "a"), true},
		{failed("web"), onNode("EtcdRecovering", "b"), false},
		{failed("kubelet"), onNode("NodeNotReady", "b"), true},
		{failed("web"), onNode("NodeNotReady", "b"), false},
		{onNode("NodeOffline", "b"), onNode("RolloutWouldStall", "b"), true},
		{onNode("NodeOffline", "b"), onNode("KubeletSkew", "b"), false},
		{Fault{Reason: "InMaintenance"}, onNode("NodeOutOfService", "b"), false},
		{onNode("Novel", "b"), onNode("NodeNotReady", "b"), false},
	} {
		if got := c.cause.Causes(c.other); got != c.want {
			t.Errorf("%s explains %s: %t", c.cause, c.other, got)
		}
	}
}

func TestAnUnknownReasonComesLast(t *testing.T) {
	if Compare(Fault{Reason: "Novel"}, Fault{Reason: "PacemakerDegraded"}) <= 0 {
		t.Error("it comes before the least urgent one")
	}
}

func TestSentences(t *testing.T) {
	for want, f := range map[string]Fault{
		"Node {node} cannot be fenced":     onNode("FencingUnavailable", "{node}"),
		"Fencing is off, or has no device": {Reason: "FencingUnavailable"},
		"pacemaker Novel (node=a)":         onNode("Novel", "a"),
	} {
		if got := f.Sentence(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyAPlainNameGoesIntoACommand(t *testing.T) {
	step := firstOfDiagnosis("## Diagnosis\n\n1. Look\n   here:\n\n   ```sh\n   show NODE \\\n     --all |\n     less\n   other\n   ```\n\n2. Later.\n")
	for node, want := range map[string]string{"a.example": "a.example", "/dev/disk/by-path/pci-0:1": "/dev/disk/by-path/pci-0:1", "a; b": "NODE", "--force": "NODE", "": "NODE"} {
		if got, want := step.Line(map[string]string{"node": node}), "Look here: show "+want+" --all | less"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
