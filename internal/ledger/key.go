package ledger

import (
	"encoding/json"
	"slices"
)

// Key is a key of the ConfigMap under which one action keeps a T. Separate keys let an admin reset one action and keep the rest.
type Key[T any] string

// Section is any Key.
type Section interface{ open() binding }

func (k Key[T]) open() binding { return bind(string(k), new(T)) }

// In returns the state, to read or to change. The ledger must have been opened with this key.
func (k Key[T]) In(l *Ledger) *T {
	at := slices.IndexFunc(l.declared, func(b binding) bool { return b.key == string(k) })
	return l.declared[at].codec.(jsonOf[T]).value
}

// binding ties a key to the value that it is decoded into.
type binding struct {
	key string
	codec
}

func bind[T any](key string, value *T) binding { return binding{key, jsonOf[T]{value}} }

type codec interface {
	decode([]byte) error
	encode() ([]byte, error)
}

type jsonOf[T any] struct{ value *T }

func (j jsonOf[T]) decode(text []byte) error { return json.Unmarshal(text, j.value) }
func (j jsonOf[T]) encode() ([]byte, error)  { return json.Marshal(j.value) }
