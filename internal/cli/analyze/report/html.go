package report

import (
	_ "embed"
	"html/template"
	"io"

	"github.com/outrigger/outrigger/internal/cli/analyze"
)

//go:embed page.html
var pageSource string

var page = template.Must(template.New("page").Funcs(template.FuncMap{
	"stamp": stamp, "length": analyze.Length, "evidence": evidence, "summary": summarize, "incidents": incidentTable, "quiet": quiet,
	"timeline": timeline, "chart": newChart, "services": serviceTable, "ranking": rankingTables, "detailed": detailed, "notes": notes,
}).Parse(pageSource))

// HTML writes one page that has no script and loads nothing.
func HTML(w io.Writer, r *analyze.Report) error { return page.Execute(w, r) }
