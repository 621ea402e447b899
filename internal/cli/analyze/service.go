package analyze

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
)

// Service is the history of one of Pacemaker's services.
type Service struct {
	Name string `json:"name"`
	// Stays cover the range.
	Stays   []Stay   `json:"stays"`
	Outages []Outage `json:"outages"`
	// Downtime adds up the outages.
	Downtime Downtime `json:"downtime"`
	Changes  []Change `json:"changes"`
	// Moves and Promotions are nil where the data does not say where services run, as on a hub.
	Moves      *int `json:"moves"`
	Promotions *int `json:"promotions"`
}

// ServiceStatus is what a service did for a while.
type ServiceStatus string

// The statuses. An excused service was meant to be stopped, or was not configured.
const (
	Up      ServiceStatus = "up"
	Down    ServiceStatus = "down"
	Excused ServiceStatus = "excused"
	NoData  ServiceStatus = "unknown"
)

// Stay is a time in which a service had one status. Node is where it served, if that is known and is one node.
type Stay struct {
	Span
	Status ServiceStatus `json:"status"`
	Node   string        `json:"node"`
}

// Change is a service's beginning to serve on a node. From is empty if it was not seen before. A clone has none.
type Change struct {
	At   time.Time      `json:"at"`
	From string         `json:"from"`
	To   string         `json:"to"`
	Task pacemaker.Verb `json:"task"`
}

// Moved reports whether the service changed its node.
func (c Change) Moved() bool { return c.From != "" && c.From != c.To }

// serviceRecord is what samples or snapshots say of one service.
type serviceRecord struct {
	// up is True while it served, and False while it should have. excused is only ever True.
	up, excused []claim
	// tenures are in the order in which they were seen.
	tenures []tenure
	halts   map[pacemaker.Turn]bool
}

// serviceRecords are by name.
type serviceRecords map[string]*serviceRecord

func (r serviceRecords) of(name string) *serviceRecord {
	if r[name] == nil {
		r[name] = &serviceRecord{halts: map[pacemaker.Turn]bool{}}
	}
	return r[name]
}

// sampling is how closely a record follows its cluster. It is zero for snapshots.
type sampling struct {
	every  cadence
	maxGap time.Duration
}

// late is how long a change may take to show: it waits for the exporter, for a scrape, and then for the rules.
func (s sampling) late() time.Duration { return staleness + 2*time.Duration(s.every) }

// servicesOf builds a cluster's services, in order of name. It does not yet tell what was planned.
func servicesOf(records serviceRecords, losses []loss, bounds Span, s sampling) []*Service {
	type tracks struct{ up, excused Track }
	seen, placed := map[string]tracks{}, false
	var reported spans
	for name, r := range records {
		lay := func(claims []claim) Track {
			known := settle(claims, True)
			bridge(known, bounds, s.every, s.maxGap)
			return layOut(Subject{}, known, bounds)
		}
		t := tracks{lay(r.up), lay(r.excused)}
		if own := setOf(t.up.when(True), t.up.when(False), t.excused.when(True)); len(own) > 0 {
			seen[name], reported, placed = t, setOf(reported, own), placed || len(r.tenures) > 0
		}
	}
	services, unseen := []*Service{}, spans{bounds}.without(reported)
	for _, name := range slices.Sorted(maps.Keys(seen)) {
		t, r := seen[name], records[name]
		h := history{record: r, losses: losses, bounds: bounds, sampling: s, track: t.up, excused: t.excused.when(True), unseen: unseen}
		h.halts = slices.SortedFunc(maps.Keys(r.halts), func(a, b pacemaker.Turn) int { return a.At.Compare(b.At) })
		service := &Service{Name: name, Outages: h.outages(), Changes: h.changes()}
		service.Stays = h.stays(service.Outages)
		for _, o := range service.Outages {
			service.Downtime = service.Downtime.plus(o.Downtime)
		}
		if len(service.Outages) == 0 {
			service.Downtime.AtMost = new(0.0)
		}
		// Where samples are missing, or have no times of Pacemaker's, there may have been more.
		if !placed || len(service.when(NoData)) > 0 {
			service.Downtime.AtMost = nil
		}
		services = append(services, service)
	}
	if placed {
		for _, service := range services {
			service.count()
		}
	}
	return services
}

func (s *Service) count() {
	s.Moves, s.Promotions = new(0), new(0)
	for _, c := range s.Changes {
		if c.Moved() {
			*s.Moves++
		}
		if c.Task == pacemaker.Promote {
			*s.Promotions++
		}
	}
}

func (s *Service) when(status ServiceStatus) spans {
	var all []Span
	for _, stay := range s.Stays {
		if stay.Status == status {
			all = append(all, stay.Span)
		}
	}
	return setOf(all)
}

// history is one service's record, laid over the range.
type history struct {
	sampling
	record *serviceRecord
	// halts are the record's, in order.
	halts  []pacemaker.Turn
	losses []loss
	bounds Span
	track  Track
	// unseen is when no service of the cluster was reported.
	excused, unseen spans
}

func (h history) changes() []Change {
	changes := []Change{}
	for over := range h.handovers() {
		if over.next == nil || over.next.Node == "" || !over.changed() {
			continue
		}
		c := Change{At: over.began(), To: over.next.Node, Task: over.next.Task}
		if over.previous != nil {
			c.From = over.previous.Node
		}
		if h.bounds.contains(c.At) {
			changes = append(changes, c)
		}
	}
	return changes
}

func (h history) stays(outages []Outage) []Stay {
	var stays []Stay
	free := spans{h.bounds}
	paint := func(set spans, status ServiceStatus, node string) {
		for _, span := range free.and(set) {
			stays = append(stays, Stay{span, status, node})
		}
		free = free.without(set)
	}
	var down []Span
	for _, o := range outages {
		down = append(down, o.Span)
	}
	paint(setOf(down), Down, "")
	paint(h.excused, Excused, "")
	// Samples show an outage late, so what they call down outside it was up.
	up := setOf(h.track.when(True), h.track.when(False))
	places, since := map[string][]Span{}, h.bounds.Start
	for over := range h.handovers() {
		until := h.bounds.End
		if over.next != nil {
			until = later(since, over.began())
		}
		if over.previous != nil {
			places[over.previous.Node] = append(places[over.previous.Node], Span{since, until})
		}
		since = until
	}
	for node, there := range places {
		paint(up.and(setOf(there)), Up, node)
	}
	paint(up, Up, "")
	paint(h.unseen, NoData, "")
	paint(spans{h.bounds}, Excused, "")
	slices.SortFunc(stays, func(a, b Stay) int { return a.Start.Compare(b.Start) })
	return stays
}

// Downtime is a number of seconds, with how far off it may be.
type Downtime struct {
	Seconds float64 `json:"seconds"`
	AtLeast float64 `json:"atLeastSeconds"`
	// AtMost is nil where the data sets no limit, as nothing records when a service died before a monitor found it.
	AtMost *float64 `json:"atMostSeconds"`
}

// plus takes the zero value for no downtime.
func (d Downtime) plus(other Downtime) Downtime {
	if d == (Downtime{}) || other == (Downtime{}) {
		return cmp.Or(d, other)
	}
	sum := Downtime{Seconds: d.Seconds + other.Seconds, AtLeast: d.AtLeast + other.AtLeast}
	if d.AtMost != nil && other.AtMost != nil {
		sum.AtMost = new(*d.AtMost + *other.AtMost)
	}
	return sum
}
