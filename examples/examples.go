// Package examples holds the dumps that `outrigger check --example` judges.
package examples

import "embed"

// FS has the folder dumps.
//
//go:embed dumps/*.xml dumps/*.yaml
var FS embed.FS
