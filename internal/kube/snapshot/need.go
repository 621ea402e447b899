package snapshot

import (
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Object is a pointer to an API type.
type Object interface {
	runtime.Object
	metav1.Object
}

// Evidence is a value of the label evidence: something that a good verdict rests on.
type Evidence string

// Need is some objects of one kind that collectors read. The watch, the right to it, and what is kept of saved files follow from it.
type Need struct {
	Resource schema.GroupVersionResource
	// List is an empty list of the kind.
	List runtime.Object
	// Custom means that a cluster may lack the resource, or gain it later.
	Custom bool
	// Select narrows the need. Without it, all objects are wanted.
	Select func(Cluster) Selection
	// Optional means that a collector goes on without the right to these objects. That must not lead to a good verdict that they would deny.
	Optional bool
	// Most, if set, is how many objects are of use. A list of more need not be complete.
	Most int
	// Incidental means that saved files hold such objects for many other reasons. They do not set the clock, and damage to them
	// counts only in an input that their source judges.
	Incidental bool
	// Fields is what is decoded of a saved object. Without any, the kind is only watched.
	Fields Fields
	// Evidence is what a damaged file of these objects puts in doubt, its own first.
	Evidence []Evidence
	// Trim strips an object in place as it arrives, or is nil. Declare sets it.
	Trim func(Object)

	object reflect.Type
}

// Selection picks objects. An empty field picks all.
type Selection struct {
	Namespace, Name, Labels string
	// Marks are words of which a file with such an object has one. Without any, the name of the kind is looked for.
	Marks []string
}

// Fixed is a selection that no flag changes.
func Fixed(s Selection) func(Cluster) Selection { return func(Cluster) Selection { return s } }

// In returns what the need picks in a cluster.
func (n *Need) In(c Cluster) Selection {
	if n.Select == nil {
		return Selection{}
	}
	return n.Select(c)
}

// Names reports whether the selection has room for an object of this name.
func (s Selection) Names(namespace, name string) bool {
	return (s.Namespace == "" || s.Namespace == namespace) && (s.Name == "" || s.Name == name)
}

// Matcher returns a function that reports whether the API server would pick an object.
func (s Selection) Matcher() func(Object) bool {
	selector, err := labels.Parse(s.Labels)
	return func(o Object) bool {
		return err == nil && s.Names(o.GetNamespace(), o.GetName()) && selector.Matches(labels.Set(o.GetLabels()))
	}
}

// Proves reports whether this is the need's own evidence.
func (n *Need) Proves(e Evidence) bool { return len(n.Evidence) > 0 && n.Evidence[0] == e }

// Kind is the name of the objects' kind.
func (n *Need) Kind() string { return n.object.Name() }

// New returns an empty object.
func (n *Need) New() Object { return reflect.New(n.object).Interface().(Object) }

// Of is a need with the type of its objects.
type Of[T Object] struct{ *Need }

// Declare ties a need to its type. Trim may be nil, and must be idempotent.
func Declare[T Object](need Need, trim func(T)) Of[T] {
	need.object = reflect.TypeFor[T]().Elem()
	if trim != nil {
		need.Trim = func(o Object) { trim(o.(T)) }
	}
	return Of[T]{&need}
}

// Named returns the need for one of these objects.
func (of Of[T]) Named(name string) Of[T] {
	need := *of.Need
	need.Select = Fixed(Selection{Name: name})
	return Of[T]{&need}
}

// From reads the objects.
func (of Of[T]) From(s Snapshot) List[T] {
	found := s.List(of.Need)
	items := make([]T, len(found.Items))
	for i, o := range found.Items {
		items[i] = o.(T)
	}
	return List[T]{Items: items, Whole: found.Whole, NotServed: found.NotServed, Damaged: found.Damaged}
}
