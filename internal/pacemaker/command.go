package pacemaker

import "github.com/outrigger/outrigger/internal/sys/exec"

// DefaultStatusCommand works from Pacemaker 2.0.3 on.
func DefaultStatusCommand() exec.Line {
	return exec.Line{"crm_mon", "--one-shot", "--inactive", "--output-as=xml"}
}

// tools are the programs by which a command shows its route, such as sudo or nsenter.
var tools = []string{"crm_mon", "cibadmin", "pcs"}

// ConfigCommand returns the command that reads the CIB's configuration by the same route as this one reads the status.
// It is nil for a command that runs none of Pacemaker's tools.
func ConfigCommand(status exec.Line) exec.Line {
	return query(status, []string{"--scope", "configuration"}, []string{"--config"})
}

func query(like exec.Line, cibadminArgs, pcsArgs []string) exec.Line {
	switch route, program := like.RouteTo(tools...); program {
	case "":
		return nil
	case "pcs":
		return append(route.To("pcs", "cluster", "cib"), pcsArgs...)
	default:
		return append(route.To("cibadmin", "--query"), cibadminArgs...)
	}
}

// Route returns the way to the node's other programs. With none known, they are looked for on the PATH.
func (r *Reader) Route() exec.Route {
	route, program := r.Status.Command.RouteTo(tools...)
	if program == "" {
		route, _ = r.Config.Command.RouteTo(tools...)
	}
	return route
}

// WatchCommand returns a command that draws when the cluster changes, and when Pacemaker stops. It is nil if the
// status comes by no known route. Unlike `crm_mon --daemonize`, the console stays our child and writes no file.
func (r *Reader) WatchCommand() exec.Line {
	route, program := r.Status.Command.RouteTo(tools...)
	if program == "" {
		return nil
	}
	// An interval under a second makes crm_mon draw at once, unless it has drawn in the same second. From 3.0 on it is
	// rounded up to one, so a draw is held back a little more often. The refreshes that follow each draw cover that.
	return route.To("crm_mon", "--interval=500ms", "--exclude=all", "--include=times,fencing")
}
