package pacemaker

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/beevik/etree"
)

// SecretName matches the names that suggest a credential.
var SecretName = regexp.MustCompile(`(?i)passw|passphrase|secret|token|credential|community`)

// reads is what the configuration's rules and references make the scheduler look at.
type reads struct {
	attributes, parameters map[string]bool
	// patterns match the attributes whose names a constraint makes from a resource's.
	patterns []*regexp.Regexp
	// names holds each pair's by its id, and borrowed the ids that something other than a resource's parameters refers to.
	names    map[string]string
	borrowed map[string]bool
	// ignored lists what is left of a resource's parameters, in the form of op-secure-params.
	ignored string
}

// madeParameters are those that Pacemaker gives to the parts of a bundle, and to a guest's connection.
const madeParameters = "addr port ip nic cidr_netmask image allow_pull force_kill reuse run_opts run_cmd monitor_cmd mount_points"

var submatch = regexp.MustCompile(`%\d`)

func readsOf(configuration *etree.Element) reads {
	r := reads{
		attributes: map[string]bool{}, parameters: map[string]bool{"reconnect_interval": true},
		names: map[string]string{}, borrowed: map[string]bool{},
	}
	for _, e := range configuration.FindElements(".//*") {
		for _, key := range []string{"attribute", "score-attribute", "node-attribute", "target-attribute"} {
			name := attr(e, key)
			if r.attributes[name] = true; submatch.MatchString(name) {
				r.patterns = append(r.patterns, regexp.MustCompile(`\A`+submatch.ReplaceAllString(regexp.QuoteMeta(name), ".*")+`\z`))
			}
		}
		if attr(e, "value-source") == "param" {
			r.parameters[attr(e, "value")] = true
		}
		if id := attr(e, "id-ref"); id != "" && !holdsParameters(e) && !holdsParameters(e.Parent()) {
			r.borrowed[id] = true
		}
		if id := attr(e, "id"); id != "" && e.Tag == "nvpair" {
			r.names[id] = attr(e, "name")
		}
	}
	left := append(slices.Sorted(maps.Keys(r.parameters)), "CRM_meta_timeout")
	if configuration.FindElement("resources//bundle") != nil || configuration.FindElement("resources//nvpair[@name='remote-node']") != nil {
		left = append(left, madeParameters)
	}
	r.ignored = " " + strings.Join(left, " ") + " "
	return r
}

func holdsAttributes(set *etree.Element) bool {
	return set.Tag == "instance_attributes" && (set.Parent().Tag == "node" || set.Parent().Tag == "transient_attributes")
}

func holdsParameters(set *etree.Element) bool {
	return set.Tag == "instance_attributes" && !holdsAttributes(set)
}

// attribute reports whether a node attribute counts. Agents rewrite others of their own at every monitor.
func (r reads) attribute(name string) bool {
	prefixed := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	return r.attributes[name] || slices.ContainsFunc(r.patterns, func(p *regexp.Regexp) bool { return p.MatchString(name) }) ||
		slices.ContainsFunc([]string{"#", "master-", "fail-count-", "last-failure-"}, prefixed) ||
		slices.Contains([]string{"standby", "maintenance", "shutdown", "terminate", "site-name", "resource-discovery-enabled", EtcdForcedAttribute}, name)
}

func (r reads) keeps(pair, set *etree.Element) bool {
	id := attr(pair, "id-ref", "id")
	switch name, own := cmp.Or(attr(pair, "name"), r.names[id]), !r.borrowed[id] && !r.borrowed[attr(set, "id")]; {
	case own && holdsAttributes(set):
		return r.attribute(name)
	case own && holdsParameters(set):
		return r.parameters[name]
	default:
		return !SecretName.MatchString(name)
	}
}

// noParameters is Pacemaker's digest of an empty set of parameters.
const noParameters = "f2317cad3d54cec5d7d7aa7d0bf35cf8"

var anyDigest = regexp.MustCompile(`\b[[:xdigit:]]{32}\b`)

// matchAnyParameters takes an operation's digests out. A digest could be cracked. One that differs would also have the
// scheduler clear the failures, and restart the resource. With none, a simulation goes by the parameters that are not private.
func (r reads) matchAnyParameters(op *etree.Element) {
	op.RemoveAttr("op-digest")
	op.RemoveAttr("op-restart-digest")
	op.CreateAttr("op-secure-params", r.ignored)
	op.CreateAttr("op-secure-digest", noParameters)
}

// prune turns a CIB into the scheduler's input. It takes out what the scheduler does not read, and with that every
// secret: a route such as sudo may log its input.
func (r reads) prune(e *etree.Element) {
	e.RemoveAttr("description")
	switch name := attr(e, "name"); e.Tag {
	case "docker", "podman", "rkt":
		e.RemoveAttr("options")
		e.RemoveAttr("run-command")
	case "lrm_rsc_op":
		for _, key := range []string{"exit-reason", "crm-debug-origin", "queue-time"} {
			e.RemoveAttr(key)
		}
		r.matchAnyParameters(e)
	case "nvpair":
		if strings.HasPrefix(name, "#digests-") {
			e.CreateAttr("value", anyDigest.ReplaceAllString(attr(e, "value"), noParameters))
		}
	}
	removeChildren(e, func(child *etree.Element) bool {
		return child.Tag == "alerts" || child.Tag == "nvpair" && !r.keeps(child, e)
	})
	for child := range e.ChildElementsSeq() {
		r.prune(child)
	}
}
