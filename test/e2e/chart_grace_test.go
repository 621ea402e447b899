package e2e

import (
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/outrigger/outrigger/remediator"
	"github.com/outrigger/outrigger/test/chart"
)

func TestChartGivesTheRemediatorTimeToStop(t *testing.T) {
	t.Parallel()
	pod := chart.Get[appsv1.Deployment](chart.Render(t), "Deployment", "outrigger-remediator").Spec.Template.Spec
	if grace := time.Duration(*pod.TerminationGracePeriodSeconds) * time.Second; grace <= remediator.StopTime {
		t.Errorf("the pod has %s, and the remediator may take %s", grace, remediator.StopTime)
	}
}
