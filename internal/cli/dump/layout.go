package dump

import (
	"regexp"
	"strings"
)

// A sosreport copies much of its host, where any program may keep samples of another cluster. Of those copies, only the
// cluster's own are read. The report shows itself by its name or, if that was changed, by sos_commands.
var (
	sosName     = regexp.MustCompile(`\A(.*sos-?report[^/]*/)`)
	sosCommands = regexp.MustCompile(`\A(.*?/|)sos_commands/`)
	hostFile    = regexp.MustCompile(`\A(boot|dev|etc|home|lib|lib64|mnt|opt|proc|root|run|sos_logs|sos_reports|sos_strings|srv|sys|tmp|usr|var)/`)
	clusterFile = regexp.MustCompile(`\A(etc/corosync/corosync\.conf\z|etc/(sysconfig|default)/sbd\z|var/lib/pacemaker/)`)
)

// layouts knows the support archives that a walk has come upon.
type layouts struct {
	// walked is the path that the user gave. What lies at or below it was asked for.
	walked string
	// sosRoot is the latest report's folder, with its slash.
	sosRoot string
	hasRoot bool
}

func (l *layouts) skip(name string) bool {
	for _, sign := range []*regexp.Regexp{sosName, sosCommands} {
		if m := sign.FindStringSubmatch(name); m != nil && len(m[1])+1 >= len(l.walked) && (sign == sosCommands || hostFile.MatchString(name[len(m[1]):])) {
			l.sosRoot, l.hasRoot = m[1], true
		}
	}
	inside, found := strings.CutPrefix(name, l.sosRoot)
	return l.hasRoot && found && hostFile.MatchString(inside) && !clusterFile.MatchString(inside)
}
