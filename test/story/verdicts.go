package story

import (
	"fmt"

	"github.com/outrigger/outrigger/test/stack"
)

// AsExpected is the reason of a condition in its good state.
const AsExpected = "AsExpected"

// True holds when the condition is True for this reason, and nothing says that it is False.
func (s *Site) True(name, condition, reason string) stack.Check {
	return s.is(name, condition, reason, 1)
}

// False holds when the condition is False for this reason, and nothing says that it is True.
func (s *Site) False(name, condition, reason string) stack.Check {
	return s.is(name, condition, reason, 0)
}

// Unknown holds when the condition has no series.
func (s *Site) Unknown(name, condition string) stack.Check {
	return s.Prometheus.Lacks(s.condition(name, condition))
}

func (s *Site) is(name, condition, reason string, value int) stack.Check {
	return s.Prometheus.Has(fmt.Sprintf("%s == %d unless on () %s != %[2]d",
		s.condition(name, condition, fmt.Sprintf("reason=%q", reason)), value, s.condition(name, condition)))
}

func (s *Site) condition(name, condition string, matchers ...string) string {
	return s.Series("outrigger:condition", append(matchers, fmt.Sprintf("name=%q,condition=%q", name, condition))...)
}

// Firing holds when the alert fires with labels that pass the matchers.
func (s *Site) Firing(alert string, matchers ...string) stack.Check {
	return s.Prometheus.Has(s.firing(alert, matchers...))
}

// Silent holds when the alert does not fire. The name may be a regular expression.
func (s *Site) Silent(alert string, matchers ...string) stack.Check {
	return s.Prometheus.Lacks(s.firing(alert, matchers...))
}

// OnlyAlerts holds when each of these fires once, and no other warning or critical alert does.
func (s *Site) OnlyAlerts(alerts ...string) stack.Check {
	checks := []stack.Check{s.Prometheus.Has(fmt.Sprintf("count(%s) == %d", s.firing(".+", `severity=~"warning|critical"`), len(alerts)))}
	for _, alert := range alerts {
		checks = append(checks, s.Firing(alert))
	}
	return stack.All(checks...)
}

func (s *Site) firing(alert string, matchers ...string) string {
	return s.Series("ALERTS", append([]string{fmt.Sprintf(`alertstate="firing",alertname=~%q`, alert)}, matchers...)...)
}

// Paged holds once the admin has been sent the alert.
func (s *Site) Paged(alert string) stack.Check {
	return s.Alertmanager.Paged(stack.Labels{"cluster": s.Name, "alertname": alert})
}
