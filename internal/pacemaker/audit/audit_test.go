package audit

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/exec"
	"github.com/outrigger/outrigger/test/generate"
)

func TestEveryCheckHasItsWords(t *testing.T) {
	var names []string
	for _, c := range Checks() {
		if names = append(names, c.Name); c.Level != Warning && c.Level != Advice || c.Sound == "" {
			t.Errorf("%s has the level %q and the look-alike %q", c.Name, c.Level, c.Sound)
		}
		for _, cause := range c.Causes {
			if cause.Description == "" || cause.Remedy == "" || len(cause.Pcs) == 0 || len(cause.Crm) == 0 {
				t.Errorf("%s lacks some words: %+v", c.Name, cause)
			}
		}
	}
	if slices.Sort(names); !slices.Equal(names, slices.Sorted(maps.Keys(finders))) {
		t.Errorf("the checks with words are %v", names)
	}
}

func TestTheWorstComesFirst(t *testing.T) {
	var got []string
	for _, r := range Run(example{withoutCorosync: true, properties: "shutdown-lock=true startup-fencing=false", resources: primitive("vm", "VirtualDomain")}.input(t)) {
		got = append(got, string(r.Level)+" "+r.Check)
	}
	if want := []string{"warning StartBeforeFencing", "warning NotMonitored", "advice FenceRace", "advice ShortStopTimeout", "advice ShutdownLock"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestOnlyAPlainNameGoesIntoACommand(t *testing.T) {
	for object, want := range map[string]string{"fence-a.1": "fence-a.1", "x; reboot": "OBJECT", "--force": "OBJECT", "$(id)": "OBJECT", "DETAIL": "DETAIL"} {
		words := Risk{Check: "FenceTimeout", Cause: "pcmk_off_timeout", Object: object, Detail: "90s"}.Words()
		if words.Pcs[0] != "pcs stonith update "+want+" pcmk_off_timeout=90s" || !strings.Contains(words.Description, object) {
			t.Errorf("%s: got %+v", object, words)
		}
	}
}

// everyString walks through pointers and unexported fields too.
func everyString(v reflect.Value, visit func(string)) {
	switch v.Kind() {
	case reflect.String:
		visit(v.String())
	case reflect.Pointer, reflect.Interface:
		everyString(v.Elem(), visit)
	case reflect.Struct:
		for i := range v.NumField() {
			everyString(v.Field(i), visit)
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			everyString(v.Index(i), visit)
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			everyString(key, visit)
			everyString(value, visit)
		}
	default:
	}
}

func TestTheModelHoldsNoSecret(t *testing.T) {
	const secrets = "password=hunter2 passwd=hunter2 login=hunter2 snmp_priv_passwd=hunter2 ipaddr=admin:hunter2@bmc options=pass=hunter2"
	in := example{
		devices: device("fa", "fence_redfish", "pcmk_host_list=a "+secrets), properties: "api-token=hunter2",
		resources: holding("group", "g", "note=hunter2", primitive("disk", "Filesystem", params("disk", "fstype=cifs "+secrets))),
	}.input(t)
	seen := 0
	everyString(reflect.ValueOf([]any{in, Run(in)}), func(text string) {
		if seen++; strings.Contains(text, "hunter2") {
			t.Errorf("it holds %q", text)
		}
	})
	if seen < 20 {
		t.Errorf("only %d strings were looked at", seen)
	}
}

func TestTheAcceptFile(t *testing.T) {
	race, web, db := Risk{Check: "FenceRace", Object: Cluster}, Risk{Check: "NotMonitored", Object: "web"}, Risk{Check: "NotMonitored", Object: "db"}
	for text, want := range map[string]string{
		"":            "false false false []",
		"# nothing\n": "false false false []",
		"risks: [{check: NotMonitored, object: web, reason: It is watched elsewhere.}]":                   "false true false []",
		"\ufeffrisks:\r\n- check: NotMonitored\r\nvoteOnlyNodes: [c]\r\n":                                 "false true true [c]",
		"risks: [{check: FenceRace, object: cluster}]\n---\nrisks: [{check: NotMonitored, object: db}]\n": "true false true []",
		"risks: [{check: NotMonitered}]":                                                                  `"NotMonitered" is no check; give one of FenceRace,`,
		"risks: [{object: web}]":                                                                          `"" is no check`,
		"risks: [{check: NotMonitored, objet: web}]":                                                      "field objet not found",
		"risks: [{check: NotMonitored, object: }]":                                                        "has an empty object",
		"risks: [{check: NotMonitored, object: ''}]":                                                      "has an empty object",
		"- check: FenceRace":                                                                              "the file has risks, each with a check",
		"#" + strings.Repeat("x", maxAcceptedBytes+1):                                                     "limit",
	} {
		path := filepath.Join(t.TempDir(), "accept.yaml")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		accepted, err := readAccepted(path)
		got := fmt.Sprint(accepted.Covers(race), accepted.Covers(web), accepted.Covers(db), accepted.VoteOnlyNodes)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%.80q: got %s, want %s", text, got, want)
		}
	}
}

func TestOnlyAnAgentIsAskedForMetadata(t *testing.T) {
	ran := filepath.Join(t.TempDir(), "ran")
	route, _ := exec.Line{"sh", "-c", "touch " + ran, "crm_resource"}.RouteTo("crm_resource")
	for _, agent := range []pacemaker.Agent{"ocf:..:../../bin/sh", "stonith:../../sbin/reboot", "stonith:reboot", "lsb:halt", "systemd:poweroff", "--force"} {
		if _, err := ReadMetadata(t.Context(), route, exec.Limits{Timeout: 1e10, MaxBytes: 1e3}, agent); err == nil {
			t.Errorf("%s has metadata", agent)
		}
	}
	if _, err := os.Stat(ran); err == nil {
		t.Error("a command was run")
	}
	_, _ = ReadMetadata(t.Context(), route, exec.Limits{Timeout: 1e10, MaxBytes: 1e3}, "ocf:heartbeat:pgsql") // it prints nothing
	if _, err := os.Stat(ran); err != nil {
		t.Error("no command was run for a real agent")
	}
}

func BenchmarkRun(b *testing.B) {
	c := generate.RunningCIB(32, 1000)
	for n := range 1000 {
		c.Constrain("rsc_location", `rsc="service-%d" node="node-%d" score="10"`, n, n%32)
	}
	config, err := pacemaker.ParseConfig([]byte(c.XML()))
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		Run(Input{Config: config})
	}
}
