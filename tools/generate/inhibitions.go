package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/outrigger/outrigger/internal/verdict"
)

// inhibitRule and matcher are an AlertmanagerConfig's.
type inhibitRule struct {
	SourceMatch []matcher `json:"sourceMatch"`
	TargetMatch []matcher `json:"targetMatch"`
	Equal       []string  `json:"equal"`
}

type matcher struct {
	Name      string `json:"name"`
	MatchType string `json:"matchType"`
	Value     string `json:"value"`
}

func writeInhibitions() error {
	host, chart, catalog := "", []inhibitRule{}, verdict.Shipped()
	for _, alert := range slices.Sorted(maps.Keys(catalog.Runbooks)) {
		for _, cause := range catalog.Runbooks[alert].Causes {
			if cause.MutedBy != verdict.ByAlertmanager {
				continue
			}
			var sources []string
			for _, id := range cause.Reasons {
				sources = append(sources, catalog.Reason(id).Alert)
			}
			rule := inhibitRule{matchers(sources, cause.With), matchers([]string{alert}, cause.Only), append([]string{"cluster"}, cause.Same...)}
			chart = append(chart, rule)
			host += fmt.Sprintf("  - source_matchers:%s\n    target_matchers:%s\n    equal: [%s]\n",
				items(rule.SourceMatch), items(rule.TargetMatch), strings.Join(rule.Equal, ", "))
		}
	}
	return errors.Join(
		fillIn("deploy/host/alertmanager.yml", `# From here on, generated .*\ninhibit_rules:\n((?s).*)`, host),
		writeChartFile("inhibit-rules.yaml", "rules/runbooks/", chart),
	)
}

func matchers(alerts []string, more verdict.Matchers) []matcher {
	all := []matcher{{"alertname", "=", strings.Join(alerts, "|")}}
	if len(alerts) > 1 {
		all[0].MatchType = "=~"
	}
	for _, m := range more.Matchers {
		all = append(all, matcher{m.Name, m.Type.String(), m.Value})
	}
	return all
}

func items(matchers []matcher) (list string) {
	for _, m := range matchers {
		list += fmt.Sprintf("\n      - %s%s%q", m.Name, m.MatchType, m.Value)
	}
	return list
}
