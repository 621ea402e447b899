package dump

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/common/model"
	"github.com/prometheus/prometheus/model/labels"

	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/internal/verdict"
)

// The names that a page is read by.
const (
	MetricPrefix  = "outrigger_"
	SuccessMetric = "outrigger_collector_success"

	lastSuccessMetric = "outrigger_collector_last_success_timestamp_seconds"
	seriesMetric      = "outrigger_collector_series"
)

// Page is our own series from one /metrics or /federate page.
type Page struct {
	Source string
	// Taken is zero if the page does not say.
	Taken   time.Time
	Samples []Sample
}

// Sample is a series' value.
type Sample struct {
	Labels labels.Labels
	Value  float64
}

// Name is the metric's.
func (s Sample) Name() string { return s.Labels.Get(model.MetricNameLabel) }

// Collectors lists the collectors that the page's exporter runs, and of those the ones that work.
func (p Page) Collectors() (all, working []string) {
	for _, s := range p.Samples {
		if name := s.Labels.Get("collector"); s.Name() == SuccessMetric {
			if all = append(all, name); s.Value == 1 {
				working = append(working, name)
			}
		}
	}
	return all, working
}

var (
	sampleLine = regexp.MustCompile(`\A([\w:]+\s*\{.*\}|[\w:]+\s)\s*([-+]?(?:[\d.]+(?:[eE][-+]?\d+)?|Inf|NaN))(\s+-?[\d.e+]+)?\z`)
	// A heading that is cut off may have lost any part of itself.
	ourHeading = regexp.MustCompile(`\A#( ([A-Z]{1,4}|(HELP|TYPE) (o\w*|outrigger_.*)))?\z`)
)

func (f *file) readMetrics() error {
	page, seen, dangling := Page{Source: f.Name}, map[string]bool{}, false
	for len(f.peekLine()) > 0 {
		line := bytes.TrimSpace(f.peekLine())
		switch {
		case len(line) == 0:
		case line[0] == '#':
			dangling = string(line) != "# EOF" && ourHeading.Match(line)
		case bytes.HasPrefix(line, []byte(MetricPrefix)):
			s, err := parseSample(line)
			if err != nil {
				return fmt.Errorf("line %d is not a sample; save the page again with %s", f.line, saveMetrics)
			}
			if seen[s.Labels.String()] {
				return fmt.Errorf("line %d repeats a series; save each exporter's page in a file of its own", f.line)
			}
			seen[s.Labels.String()], dangling = true, false
			if name := s.Labels.Get("collector"); name != "" {
				f.hold(verdict.EvidenceName(name))
			}
			if at := time.UnixMilli(int64(s.Value * 1000)); s.Name() == lastSuccessMetric && at.After(page.Taken) {
				page.Taken = at
			}
			page.Samples = append(page.Samples, s)
		case !sampleLine.Match(line):
			return f.addPage(page, dangling)
		}
		f.takeLine()
	}
	if err := f.failure(); err != nil {
		return err
	}
	return f.addPage(page, dangling)
}

func (f *file) addPage(page Page, dangling bool) error {
	all, _ := page.Collectors()
	fromRemediator := len(page.Samples) > 0 && strings.HasPrefix(page.Samples[0].Name(), MetricPrefix+"remediator_")
	switch {
	case len(page.Samples) == 0 && !f.Named:
		return nil
	case len(all) == 0 && !fromRemediator:
		return errors.New("this page has no " + SuccessMetric + "; save the exporter's whole page with " + saveMetrics)
	case dangling || page.lacksSeries():
		return errors.New("this page is cut short or filtered, and what it lacks could show a fault; save it whole with " + saveMetrics)
	}
	if !fromRemediator && !slices.ContainsFunc(page.Samples, func(s Sample) bool { return s.Name() == seriesMetric }) {
		f.note("%s has no %s, so it cannot show that it is whole.", f.Name, seriesMetric)
	}
	f.Pages = append(f.Pages, page)
	f.documents++
	return nil
}

var ofNoCollector = regexp.MustCompile(`\Aoutrigger_(exporter|remediator|status_object|timeline)_`)

// lacksSeries compares the page with its own count, which sorts before the success of any collector.
func (p Page) lacksSeries() bool {
	missing := 0.0
	for _, s := range p.Samples {
		switch name := s.Name(); {
		case name == seriesMetric:
			missing += s.Value
		case !ofNoCollector.MatchString(name):
			missing--
		}
	}
	return missing > 0
}

func parseSample(line []byte) (Sample, error) {
	parts := sampleLine.FindSubmatch(line)
	if parts == nil {
		return Sample{}, strconv.ErrSyntax
	}
	series, seriesErr := eval.Parser.ParseMetric(string(parts[1]))
	value, valueErr := strconv.ParseFloat(string(parts[2]), 64)
	return Sample{series, value}, errors.Join(seriesErr, valueErr)
}
