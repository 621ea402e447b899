package story

import (
	"fmt"

	"github.com/outrigger/outrigger/test/stack"
)

// Decisions counts the decisions that the remediators have made for a reason, in earnest.
func Decisions(reason string, remediators ...*stack.Server) (count float64, err error) {
	for _, r := range remediators {
		all, err := r.Sum("outrigger_remediator_decisions_total", stack.Labels{"reason": reason})
		if err != nil {
			return 0, err
		}
		dry, _ := r.Sum("outrigger_remediator_decisions_total", stack.Labels{"reason": reason, "result": "dry_run"})
		count += all - dry
	}
	return count, nil
}

// Decided holds when the remediators, between them, have made exactly this many decisions for a reason.
func Decided(reason string, want int, remediators ...*stack.Server) stack.Check {
	return func() error {
		got, err := Decisions(reason, remediators...)
		if err == nil && got != float64(want) {
			err = fmt.Errorf("%v decisions for reason %s, want %d", got, reason, want)
		}
		return err
	}
}
