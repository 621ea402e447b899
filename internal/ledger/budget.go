package ledger

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/prometheus/common/model"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const budgetsAnnotation = "outrigger.local/budgets"

// Budgets tells a reader of the ledger what the remediator's config and flags say. No decision rests on it.
type Budgets struct {
	// Since is when the remediator that wrote this started. Of replicas that differ, the newest has the word.
	Since    time.Time         `json:"since"`
	Accounts map[string]Budget `json:"accounts"`
}

// Budget allows Max changes in any Window.
type Budget struct {
	Max    int            `json:"max"`
	Window model.Duration `json:"window"`
	Dry    bool           `json:"dry"`
}

func budgetsOf(cm *corev1.ConfigMap) (b Budgets) {
	if json.Unmarshal([]byte(cm.Annotations[budgetsAnnotation]), &b) != nil {
		return Budgets{}
	}
	return b
}

func (b Budgets) annotate(cm *corev1.ConfigMap) error {
	if b.Accounts == nil {
		return nil
	}
	text, err := json.Marshal(b)
	metav1.SetMetaDataAnnotation(&cm.ObjectMeta, budgetsAnnotation, string(text))
	return err
}

// Drawn returns the draws that still count against a budget, but for the one made at the time except.
func (l *Ledger) Drawn(account string, b Budget, now, except time.Time) []time.Time {
	// A change lands up to a lease after its reservation, so it counts for that much longer.
	return slices.DeleteFunc(without(l.Spent[account], except), func(at time.Time) bool { return now.Sub(at) >= time.Duration(b.Window)+Lease })
}

// Refund takes back the draw of a reservation that came to nothing.
func (l *Ledger) Refund(account string, at time.Time) {
	l.Spent[account] = without(l.Spent[account], at)
}

func without(draws []time.Time, at time.Time) []time.Time {
	draws = slices.Clone(draws)
	if i := slices.IndexFunc(draws, at.Equal); i >= 0 {
		return slices.Delete(draws, i, i+1)
	}
	return draws
}
