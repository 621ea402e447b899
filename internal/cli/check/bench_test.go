package check

import "testing"

func BenchmarkExamples(b *testing.B) {
	for b.Loop() {
		if _, err := Paths(b.Context(), defaults(), []string{"../../../examples/dumps"}, nil); err != nil {
			b.Fatal(err)
		}
	}
}
