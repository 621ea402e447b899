package audit

import (
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
)

const quorumDevice = "device {;model: net;}"

func TestFenceRace(t *testing.T) {
	const races, alike = "no_delay cluster fa", "same_delay cluster fa"
	shared := func(agent, parameters string) string { return device("fa", agent, "pcmk_host_list=a,b "+parameters) }
	kdump := func(a string) string {
		return bmcs("", "") + device("ka", "fence_kdump", "pcmk_host_list=a "+a) + device("kb", "fence_kdump", "pcmk_host_list=b")
	}
	ranked := primitive("db", "pgsql", meta("db", "priority=1"))
	verify(t, "FenceRace", map[string]example{
		"no delay":                   {want: races},
		"equal delays":               {devices: bmcs("pcmk_delay_base=5", "pcmk_delay_base=5000ms"), want: alike},
		"equal in sum":               {devices: bmcs("pcmk_delay_base=5", "delay=5"), want: alike},
		"one delay":                  {devices: bmcs("pcmk_delay_base=5", "")},
		"the agent's own delay":      {devices: bmcs("", "delay=15")},
		"a random delay":             {devices: bmcs("pcmk_delay_max=15", "")},
		"a maximum that is the base": {devices: bmcs("pcmk_delay_base=5 pcmk_delay_max=5", "pcmk_delay_base=5"), want: alike},
		"one device for both":        {devices: shared("fence_apc", "pcmk_delay_base=10"), want: alike},
		"a delay for each target":    {devices: shared("fence_apc", "pcmk_delay_base=a:10s;b:0s")},
		"three disks":                {devices: shared("fence_scsi", "devices=x,y,z"), want: alike},
		"one disk":                   {devices: shared("fence_scsi", "devices=x")},
		"unknown targets":            {devices: device("fa", "fence_x", "") + device("fb", "fence_x", ""), want: alike},
		"unknown targets, one delay": {devices: device("fa", "fence_x", "delay=9") + device("fb", "fence_x", "")},

		"a priority":                      {properties: "priority-fencing-delay=15s", resources: ranked},
		"a priority by default":           {properties: "priority-fencing-delay=15s", rest: "<rsc_defaults>" + meta("d", "priority=1") + "</rsc_defaults>"},
		"nothing has a priority":          {properties: "priority-fencing-delay=15s", want: races},
		"only a plain clone has one":      {properties: "priority-fencing-delay=15s", resources: holding("clone", "c", "", ranked), want: races},
		"a priority, and no delay for it": {resources: ranked, want: races},

		"a delay only in the second level": {devices: bmcs("", "") + device("pdu", "fence_apc", "pcmk_delay_max=9"), rest: levels("a:fa", "b:fb", "a:pdu", "b:pdu"), want: races},
		"kdump first":                      {devices: kdump(""), rest: levels("a:ka", "b:kb", "a:fa", "b:fb"), want: races},
		"kdump first, with a delay":        {devices: kdump("pcmk_delay_base=9"), rest: levels("a:ka", "b:kb", "a:fa", "b:fb")},
		"a heuristic":                      {devices: bmcs("", "") + device("ping", "fence_heuristics_ping", ""), rest: levels("a:ping,fa", "b:ping,fb")},

		"a quorum device":          {quorum: quorumDevice},
		"a tie-breaker":            {quorum: "auto_tie_breaker: 1"},
		"a device that is ignored": {quorum: quorumDevice, properties: "no-quorum-policy=ignore", want: races},
		"three nodes":              {members: "a b c"},
		"fencing is off":           {properties: "stonith-enabled=false"},
		"off by its newer name":    {properties: "stonith-enabled=true fencing-enabled=false"},
		"no votes":                 {withoutCorosync: true, want: "votes_unknown cluster fa"},
	})
}

func TestFenceLoop(t *testing.T) {
	const eager, loops = "two_node: 1;wait_for_all: 0", "no_wait_for_all cluster"
	disk := device("sbd", "fence_sbd", "")
	verify(t, "FenceLoop", map[string]example{
		"two_node implies wait_for_all": {},
		"it is switched off":            {quorum: eager, want: loops},
		"quorum is ignored":             {properties: "no-quorum-policy=ignore", withoutCorosync: true, want: "ignores_quorum cluster"},
		"by three nodes":                {properties: "no-quorum-policy=ignore", members: "a b c"},
		"fencing switches off":          {quorum: eager, properties: "stonith-action=off"},
		"by its newer name":             {quorum: eager, properties: "fencing-action=off"},
		"each device switches off":      {quorum: eager, devices: bmcs("pcmk_reboot_action=off", "pcmk_reboot_action=off")},
		"only one does":                 {quorum: eager, devices: bmcs("pcmk_reboot_action=off", ""), want: loops},
		"the disks are cut off":         {quorum: eager, devices: device("scsi", "fence_scsi", "pcmk_host_list=a,b")},
		"SBD":                           {quorum: eager, devices: disk, sbdSettings: "SBD_STARTMODE=always", want: loops},
		"SBD stays out":                 {quorum: eager, devices: disk, sbdSettings: "SBD_STARTMODE=clean"},
		"a quorum device":               {quorum: "wait_for_all: 0;" + quorumDevice},
	})
}

func TestFenceUnconfirmed(t *testing.T) {
	cycles := bmcs("method=Cycle", "method=onoff")
	verify(t, "FenceUnconfirmed", map[string]example{
		"not set":                {},
		"set":                    {devices: cycles, want: "cycle fa"},
		"the agent's default":    {devices: bmcs("", "method=onoff"), agents: map[pacemaker.Agent]Metadata{"stonith:fence_ipmilan": {Method: "cycle"}}, want: "cycle fa"},
		"SBD":                    {devices: device("sbd", "fence_sbd", "method=cycle")},
		"only switches off":      {devices: cycles, properties: "stonith-action=off"},
		"alone in its level":     {devices: cycles, rest: levels("a:fa", "b:fb"), want: "cycle fa"},
		"with another in it":     {devices: cycles + device("pdu", "fence_apc", ""), rest: levels("a:fa,pdu", "b:fb")},
		"the device is disabled": {devices: device("fa", "fence_ilo4", "method=cycle", meta("fa", "target-role=Stopped"))},
	})
}

func TestFenceTimeout(t *testing.T) {
	slow := bmcs("power_timeout=240", "")
	verify(t, "FenceTimeout", map[string]example{
		"the defaults":               {},
		"a slow agent":               {devices: slow, want: "pcmk_reboot_timeout fa 480s"},
		"with time for it":           {devices: slow, properties: "stonith-timeout=5min"},
		"the newer name wins":        {devices: slow, properties: "stonith-timeout=5min fencing-timeout=90", want: "pcmk_reboot_timeout fa 480s"},
		"with a timeout of its own":  {devices: bmcs("power_timeout=240 pcmk_reboot_timeout=900", "")},
		"but for the wrong action":   {devices: bmcs("power_timeout=240 pcmk_reboot_timeout=900", ""), properties: "stonith-action=off", want: "pcmk_off_timeout fa 480s"},
		"a second for each":          {properties: "stonith-timeout=1s", want: "pcmk_reboot_timeout fa 60s, pcmk_reboot_timeout fb 60s"},
		"the agent's delay":          {devices: bmcs("delay=45", ""), want: "pcmk_reboot_timeout fa 130s"},
		"Pacemaker's delay":          {devices: bmcs("pcmk_delay_base=90", "")},
		"slow by its metadata":       {devices: device("vm", "fence_x", ""), agents: map[pacemaker.Agent]Metadata{"stonith:fence_x": {PowerTimeout: time.Minute, PowerWait: time.Second}}, want: "pcmk_reboot_timeout vm 122s"},
		"kdump, as it comes":         {devices: device("k", "fence_kdump", "")},
		"kdump, told to wait longer": {devices: device("k", "fence_kdump", "timeout=120"), want: "pcmk_off_timeout k 240s"},
	})
}

func TestStartBeforeFencing(t *testing.T) {
	disk := func(fstype, metaList string) string {
		return primitive("disk", "Filesystem", params("disk", "fstype="+fstype), meta("disk", metaList))
	}
	verify(t, "StartBeforeFencing", map[string]example{
		"the defaults":      {resources: disk("xfs", "")},
		"no startup fence":  {properties: "startup-fencing=off", want: "startup_fencing cluster"},
		"nor any other":     {properties: "startup-fencing=off stonith-enabled=false"},
		"a disk":            {resources: disk("xfs", "requires=quorum"), want: "requires disk"},
		"by its group":      {resources: holding("group", "g", "requires=nothing", disk("xfs", ""), primitive("web", "apache")), want: "requires disk"},
		"its own value":     {resources: holding("group", "g", "requires=nothing", disk("xfs", "requires=fencing"))},
		"by default":        {resources: disk("xfs", ""), rest: "<rsc_defaults>" + meta("d", "requires=quorum") + "</rsc_defaults>", want: "requires disk"},
		"NFS":               {resources: disk("NFS", "requires=quorum")},
		"a stateless clone": {resources: holding("clone", "c", "requires=nothing", primitive("ping", "ping"))},
	})
}
