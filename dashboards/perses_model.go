package main

// These are the fields of Perses's dashboards that ours use. They are those of release 0.52, which draws the screenshots.

// plugin is how Perses writes anything that has a kind.
type plugin[Spec any] struct {
	Kind string `json:"kind"`
	Spec Spec   `json:"spec"`
}

type persesBoard struct {
	Display         display                         `json:"display"`
	Duration        string                          `json:"duration"`
	RefreshInterval string                          `json:"refreshInterval"`
	Variables       []plugin[listVariable]          `json:"variables"`
	Panels          map[string]plugin[*persesPanel] `json:"panels"`
	Layouts         []plugin[grid]                  `json:"layouts"`
}

type display struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
}

type listVariable struct {
	Name           string              `json:"name"`
	Display        display             `json:"display"`
	DefaultValue   string              `json:"defaultValue"`
	AllowAllValue  bool                `json:"allowAllValue"`
	AllowMultiple  bool                `json:"allowMultiple"`
	CustomAllValue string              `json:"customAllValue"`
	Plugin         plugin[labelValues] `json:"plugin"`
}

type labelValues struct {
	LabelName string   `json:"labelName"`
	Matchers  []string `json:"matchers"`
}

type grid struct {
	Items []gridItem `json:"items"`
}

type gridItem struct {
	X       uint32 `json:"x"`
	Y       uint32 `json:"y"`
	Width   uint32 `json:"width"`
	Height  uint32 `json:"height"`
	Content struct {
		Ref string `json:"$ref"`
	} `json:"content"`
}

type persesPanel struct {
	Display display               `json:"display"`
	Plugin  plugin[chart]         `json:"plugin"`
	Queries []plugin[persesQuery] `json:"queries"`
}

type persesQuery struct {
	Plugin plugin[promQuery] `json:"plugin"`
}

type promQuery struct {
	Query            string `json:"query"`
	SeriesNameFormat string `json:"seriesNameFormat,omitempty"`
	MinStep          string `json:"minStep"`
}

// chart has the options of every kind of panel. Each leaves out those of the others, which its schema would refuse.
type chart struct {
	Calculation   string                `json:"calculation,omitempty"`
	ValueFontSize int                   `json:"valueFontSize,omitempty"`
	Format        format                `json:"format,omitzero"`
	Thresholds    persesThresholds      `json:"thresholds,omitzero"`
	Mappings      []plugin[persesState] `json:"mappings,omitempty"`

	Legend struct {
		Position string `json:"position"`
	} `json:"legend,omitzero"`
	YAxis struct {
		Format format   `json:"format"`
		Min    *float64 `json:"min,omitempty"`
		Max    *float64 `json:"max,omitempty"`
	} `json:"yAxis,omitzero"`
	Visual struct {
		Display string `json:"display"`
	} `json:"visual,omitzero"`

	Density        string              `json:"density,omitempty"`
	ColumnSettings []columnSetting     `json:"columnSettings,omitempty"`
	CellSettings   []cellSetting       `json:"cellSettings,omitempty"`
	Transforms     []plugin[transform] `json:"transforms,omitempty"`
}

type format struct {
	Unit          string `json:"unit"`
	DecimalPlaces *int   `json:"decimalPlaces,omitempty"`
}

type persesThresholds struct {
	DefaultColor string      `json:"defaultColor"`
	Steps        []threshold `json:"steps,omitempty"`
}

type persesState struct {
	Value  string `json:"value"`
	Result struct {
		Value string `json:"value"`
		Color string `json:"color"`
	} `json:"result"`
}

type columnSetting struct {
	Name          string `json:"name"`
	Header        string `json:"header,omitempty"`
	Hide          bool   `json:"hide,omitempty"`
	Width         int    `json:"width,omitempty"`
	EnableSorting bool   `json:"enableSorting,omitempty"`
	Sort          string `json:"sort,omitempty"`
	Format        format `json:"format,omitzero"`
}

type cellSetting struct {
	Condition       plugin[cellValue] `json:"condition"`
	Text            string            `json:"text,omitempty"`
	TextColor       string            `json:"textColor,omitempty"`
	BackgroundColor string            `json:"backgroundColor,omitempty"`
}

type cellValue struct {
	Value string `json:"value"`
}

type transform struct {
	Column  string   `json:"column,omitempty"`
	Columns []string `json:"columns,omitempty"`
}
