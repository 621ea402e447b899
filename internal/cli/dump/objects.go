package dump

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/outrigger/outrigger/internal/kube/snapshot"
)

var (
	kindName   = regexp.MustCompile(`\A[A-Za-z][\w-]*\z`)
	objectMark = regexp.MustCompile(`(?m)(^|[{,])[ \t-]*'?(apiVersion|kind)'?:\s|"(apiVersion|kind)"\s*:`)
)

// envelope is what it takes to tell whether an object or a list is wanted.
type envelope struct {
	metav1.TypeMeta
	Metadata struct {
		Name, Namespace, UID, ResourceVersion, Continue anyText
	} `json:"metadata"`
	Status json.RawMessage `json:"status"`
}

// anyText is a string, or else the JSON of the value. Only in an object that is wanted does a wrong type matter.
type anyText string

func (t *anyText) UnmarshalJSON(raw []byte) error {
	if json.Unmarshal(raw, (*string)(t)) != nil {
		*t = anyText(raw)
	}
	return nil
}

// document is an object or a list, while it is read.
type document struct {
	*file
	// fields has all but a list's items.
	fields map[string]json.RawMessage
	// bare means that there are only items, with no list around them.
	hasItems, bare bool
	// kindless holds items until the list's own kind is known: the API server's lists name it once.
	kindless []json.RawMessage
	found    Objects
	start    int
}

func (f *file) newDocument() *document {
	f.hasObjects = true
	return &document{file: f, fields: map[string]json.RawMessage{}, start: f.line}
}

func (d *document) addItem(raw json.RawMessage) error {
	e, err := d.open(raw, metav1.TypeMeta{})
	if err == nil && e.Kind == "" {
		if d.fields["kind"] == nil || d.fields["apiVersion"] == nil {
			d.kindless = append(d.kindless, raw)
			return nil
		}
		e.TypeMeta = d.itemType()
	}
	if err != nil {
		return err
	}
	return d.addObject(e, raw)
}

func (d *document) itemType() (t metav1.TypeMeta) {
	// Any other value leaves the type empty.
	_, _ = json.Unmarshal(d.fields["apiVersion"], &t.APIVersion), json.Unmarshal(d.fields["kind"], &t.Kind)
	t.Kind = strings.TrimSuffix(t.Kind, "List")
	return t
}

func (d *document) open(raw json.RawMessage, implied metav1.TypeMeta) (envelope, error) {
	var e envelope
	if err := json.Unmarshal(raw, &e); err != nil {
		return e, fmt.Errorf("the document that starts on line %d is no Kubernetes object or list%s", d.start, badField(err))
	}
	if e.Kind == "" {
		e.TypeMeta = implied
	}
	return e, nil
}

var embedded = strings.NewReplacer("ObjectMeta.", "", "TypeMeta.", "")

// badField says where decoding failed, in the terms of the input.
func badField(err error) string {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return fmt.Sprintf(": %s has the wrong type", embedded.Replace(mismatch.Field))
	}
	if _, ok := errors.AsType[*time.ParseError](err); ok {
		return ": a time is not in RFC 3339"
	}
	return ""
}

// finish adds the document's objects to the file's.
func (d *document) finish() error {
	raw, err := json.Marshal(d.fields)
	if err != nil {
		return err
	}
	implied, inInsights := insightsKind(d.Name)
	e, err := d.open(raw, implied)
	from, listed := origin{Source: d.Name}, false
	switch {
	case err != nil:
		return err
	case d.bare, d.hasItems && strings.HasSuffix(e.Kind, "List"):
		if listed = e.Metadata.Continue == ""; listed {
			d.lists++
			from.list = fmt.Sprint(d.lists)
		}
		for _, item := range d.kindless {
			e, _ := d.open(item, d.itemType()) // it has been opened before
			if err := d.addObject(e, item); err != nil {
				return err
			}
		}
	case d.hasItems && (e.Kind == "" || d.fields["metadata"] == nil):
		return errors.New("the list has no kind, which oc prints last, so it is cut short or badly indented")
	case insightsPod.MatchString(d.Name):
		if d.isRouter(e, raw) {
			d.note("Left out %s: an Insights archive holds only some of the routers.", d.Name)
		}
		return nil
	default:
		// must-gather and Insights save every object of these folders, a file each.
		if listed = !d.Named && (inInsights || strings.Contains(d.Name, "cluster-scoped-resources/")); listed {
			from.list, from.inFolder = path.Dir(d.Name), true
		}
		if err := d.addObject(e, raw); err != nil {
			return err
		}
	}
	several := d.found.spanNamespaces()
	for _, o := range d.found {
		o.origin = from
		// A list of one namespace is not all of a kind.
		o.Listed = listed && (!o.Need.Incidental || o.GetNamespace() == "" || several)
		d.objects = append(d.objects, o)
	}
	return nil
}

func (d *document) isRouter(pod envelope, raw json.RawMessage) bool {
	pod.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"}
	return d.addObject(pod, raw) == nil && len(d.found) > 0
}

func (d *document) addObject(e envelope, raw json.RawMessage) error {
	if e.Kind == "" || e.APIVersion == "" {
		return fmt.Errorf("the document that starts on line %d has an object with no kind or no apiVersion", d.start)
	}
	if !kindName.MatchString(e.Kind) || d.wanted.misspelled(e.Kind) {
		return fmt.Errorf("the document that starts on line %d has an object whose kind is misspelled", d.start)
	}
	for _, w := range d.wanted {
		if !w.picks(e) {
			continue
		}
		switch o, err := decode(w.Need, e, raw); {
		case err != nil && w.Incidental:
			d.doubt(d.File, err, w.evidence())
		case err != nil:
			return err
		case w.matches(o.Object):
			if w.Trim != nil {
				w.Trim(o.Object)
			}
			d.found = append(d.found, o)
		}
	}
	return nil
}

func decode(need *snapshot.Need, e envelope, raw json.RawMessage) (Object, error) {
	typed := need.New()
	picked, err := json.Marshal(pick(need.Fields, raw))
	if err == nil {
		err = utiljson.Unmarshal(picked, typed)
	}
	if err != nil {
		return Object{}, fmt.Errorf("%s %.253s cannot be read%s", e.Kind, e.Metadata.Name, badField(err))
	}
	return Object{Object: typed, Need: need, Newest: newestTime(picked)}, nil
}

// newestTime leaves out the deletion time, which may lie ahead.
func newestTime(object []byte) time.Time {
	var o struct {
		Metadata metav1.ObjectMeta
		Status   struct {
			LastUpdated metav1.Time
			Conditions  []struct{ LastHeartbeatTime, LastProbeTime, LastTransitionTime metav1.Time }
		}
	}
	_ = json.Unmarshal(object, &o) // it has been decoded as its own type
	times := []time.Time{o.Metadata.CreationTimestamp.Time, o.Status.LastUpdated.Time}
	for _, c := range o.Status.Conditions {
		times = append(times, c.LastHeartbeatTime.Time, c.LastProbeTime.Time, c.LastTransitionTime.Time)
	}
	for _, entry := range o.Metadata.ManagedFields {
		times = append(times, cmp.Or(entry.Time, &metav1.Time{}).Time)
	}
	return slices.MaxFunc(times, time.Time.Compare)
}
