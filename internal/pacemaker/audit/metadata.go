package audit

import (
	"context"
	"encoding/xml"
	"regexp"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/exec"
	"github.com/outrigger/outrigger/internal/sys/failure"
)

// Metadata is what an agent says of itself.
type Metadata struct {
	// StopTimeout is the least that it advises.
	StopTimeout time.Duration
	// These are the defaults of a fence agent's parameters.
	PowerTimeout, PowerWait time.Duration
	Method                  string
}

// usualPowerTimeout is that of the library on which the fence agents are built.
const usualPowerTimeout = 20 * time.Second

// usual stands in where an agent cannot be asked, as for saved files. It has those that are slow to stop or to fence.
var usual = map[pacemaker.Agent]Metadata{
	"ocf:heartbeat:Filesystem":    {StopTimeout: time.Minute},
	"ocf:heartbeat:ZFS":           {StopTimeout: time.Minute},
	"ocf:heartbeat:LVM-activate":  {StopTimeout: 90 * time.Second},
	"ocf:heartbeat:VirtualDomain": {StopTimeout: 90 * time.Second},
	"ocf:heartbeat:podman":        {StopTimeout: 90 * time.Second},
	"ocf:heartbeat:db2":           {StopTimeout: 2 * time.Minute},
	"ocf:heartbeat:galera":        {StopTimeout: 2 * time.Minute},
	"ocf:heartbeat:mysql":         {StopTimeout: 2 * time.Minute},
	"ocf:heartbeat:oracle":        {StopTimeout: 2 * time.Minute},
	"ocf:heartbeat:pgsql":         {StopTimeout: 2 * time.Minute},
	"ocf:heartbeat:SAPInstance":   {StopTimeout: 4 * time.Minute},
	"ocf:heartbeat:SAPDatabase":   {StopTimeout: 30 * time.Minute},
	"stonith:fence_azure_arm":     {PowerTimeout: 150 * time.Second},
	"stonith:fence_ibmz":          {PowerTimeout: 5 * time.Minute},
	"stonith:fence_aws":           {PowerTimeout: time.Minute},
	"stonith:fence_gce":           {PowerTimeout: time.Minute},
	"stonith:fence_kdump":         {PowerTimeout: time.Minute},
}

func (c cluster) metadata(agent pacemaker.Agent) Metadata {
	m, read := c.Agents[agent]
	if !read {
		m = usual[agent]
	}
	if m.PowerTimeout == 0 {
		m.PowerTimeout = usualPowerTimeout
	}
	return m
}

// askable leaves out any name that could make Pacemaker run a program that is no agent.
var askable = regexp.MustCompile(`\A(ocf:\w[\w-]*:\w[\w.-]*|stonith:fence_\w+)\z`)

// ReadMetadata asks an agent on the node. That takes no rights.
func ReadMetadata(ctx context.Context, route exec.Route, limits exec.Limits, agent pacemaker.Agent) (Metadata, error) {
	if !askable.MatchString(string(agent)) {
		return Metadata{}, failure.Errorf(failure.NotInstalled, "this kind of agent has no metadata of its own")
	}
	if route.ChangesUser() {
		route = exec.Route{}
	}
	out, err := route.To("crm_resource", "--show-metadata", string(agent)).Run(ctx, limits)
	if err != nil {
		return Metadata{}, err
	}
	return parseMetadata(agent, out.Text)
}

func parseMetadata(agent pacemaker.Agent, text []byte) (m Metadata, _ error) {
	var document struct {
		XMLName    xml.Name `xml:"resource-agent"`
		Parameters []struct {
			Name    string `xml:"name,attr"`
			Content struct {
				Default string `xml:"default,attr"`
			} `xml:"content"`
		} `xml:"parameters>parameter"`
		Actions []struct {
			Name    string `xml:"name,attr"`
			Timeout string `xml:"timeout,attr"`
		} `xml:"actions>action"`
	}
	if err := xml.Unmarshal(text, &document); err != nil {
		return m, failure.Errorf(failure.BadXML, "the agent's metadata: %w", err)
	}
	for _, p := range document.Parameters {
		switch value := p.Content.Default; {
		case !agent.IsFenceDevice():
		case p.Name == "power_timeout", p.Name == "timeout" && agent.AwaitsCrash():
			m.PowerTimeout = pacemaker.ParseDuration(value)
		case p.Name == "power_wait":
			m.PowerWait = pacemaker.ParseDuration(value)
		case p.Name == "method":
			m.Method = value
		}
	}
	for _, a := range document.Actions {
		if a.Name == "stop" {
			m.StopTimeout = pacemaker.ParseDuration(a.Timeout)
		}
	}
	return m, nil
}
