package generate

import (
	"crypto/md5"
	"fmt"
	"strings"
)

const monitored = `<operations><op id="%s-monitor" name="monitor" interval="10s"/></operations>`

// RunningCIB is a cluster at rest, with the history that a real one has: each service has been probed on every node, and
// runs with its monitor on one. Simulating its start would take many minutes.
func RunningCIB(members, services int) *CIB {
	c := NewCIB(members)
	// With none, each failure would reshuffle half of all resources.
	c.Defaults = []string{"resource-stickiness=1"}
	c.Resources[0] = strings.Replace(c.Resources[0], "</primitive>", fmt.Sprintf(monitored, "fence")+"</primitive>", 1)
	for n := range services {
		id := fmt.Sprint("service-", n)
		c.Resources = append(c.Resources, Primitive(id, fmt.Sprintf(monitored, id)))
	}
	for m := range c.Nodes {
		h := history{node: c.Nodes[m].Name}
		h.resource("fence", `class="stonith" type="fence_ipmilan"`, ` password="hunter2" pcmk_host_check="none"`, m == 0)
		for n := range services {
			h.resource(fmt.Sprint("service-", n), `class="ocf" provider="heartbeat" type="service"`, "", n%members == m)
		}
		c.Nodes[m].History = h.String()
	}
	return c
}

type history struct {
	strings.Builder
	node  string
	calls int
}

func (h *history) resource(id, agent, parameters string, runs bool) {
	fmt.Fprintf(h, `<lrm_resource id="%s" %s>`, id, agent)
	if runs {
		h.operation(id+"_last_0", id, "start", 0, 0, parameters)
		h.operation(id+"_monitor_10000", id, "monitor", 10000, 0, ` CRM_meta_timeout="20000"`+parameters)
	} else {
		h.operation(id+"_last_0", id, "monitor", 0, 7, parameters)
	}
	h.WriteString("</lrm_resource>\n")
}

func (h *history) operation(id, resource, task string, interval, code int, parameters string) {
	digest := md5.Sum([]byte(" <parameters" + parameters + "/>\n"))
	h.calls++
	key := fmt.Sprintf("%d:0:%d:74c4a244-8023-4f92-9ce6-ac198b7afe59", h.calls, code)
	fmt.Fprintf(h, `<lrm_rsc_op id="%s" operation_key="%s_%s_%d" operation="%[3]s" crm-debug-origin="do_update_resource" crm_feature_set="3.16.1" `+
		`transition-key="%[5]s" transition-magic="0:%[6]d;%[5]s" exit-reason="" on_node="%[7]s" call-id="%[8]d" rc-code="%[6]d" op-status="0" `+
		`interval="%[4]d" last-rc-change="1798216519" exec-time="5" queue-time="0" op-digest="%[9]x"/>`, id, resource, task, interval, key, code, h.node, h.calls, digest)
}
