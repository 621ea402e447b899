package report

import "slices"

// grid is a table in words, for the terminal or the page.
type grid struct {
	Heading []string
	Rows    [][]string
}

// withoutEmptyEnd drops the last columns, for as long as they have only dashes.
func (g grid) withoutEmptyEnd() grid {
	for last := len(g.Heading) - 1; last > 0 && !slices.ContainsFunc(g.Rows, func(row []string) bool { return row[last] != "-" }); last-- {
		g.Heading = g.Heading[:last]
	}
	for i, row := range g.Rows {
		g.Rows[i] = row[:len(g.Heading)]
	}
	return g
}
