package remediator

import "github.com/outrigger/outrigger/remediator/config"

type (
	// Config is the file that --config names. docs/remediator.md describes its fields.
	Config = config.Config
	// Budget allows Max actions in any Window.
	Budget = config.Budget
	// CordonConfig tunes the cordon action.
	CordonConfig = config.CordonConfig
	// EvictConfig tunes the evict-duplicate action.
	EvictConfig = config.EvictConfig
	// SetupConfig gives the two-node-setup action its Jobs.
	SetupConfig = config.SetupConfig
	// SetupTemplates has a Job for each phase.
	SetupTemplates = config.SetupTemplates
	// JobRule makes an alert create a Job.
	JobRule = config.JobRule
	// Duration is written as in Prometheus.
	Duration = config.Duration
	// Template is a Job without a name.
	Template = config.Template
)

// LoadConfig returns the defaults if path is empty.
func LoadConfig(path string) (Config, error) { return config.Load(path) }
