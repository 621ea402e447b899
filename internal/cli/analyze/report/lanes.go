package report

import "slices"

// lane is a row of the chart. A text stands inside its own bar or, as a caption, where there is no bar.
type lane struct {
	Title, Kind string
	Marks       []mark
	// Points means that the marks have no width, so the captions stand between them and not below.
	Points bool
}

// mark is a bar or a point. Its position is in percent of the plot.
type mark struct {
	X, Width             float64
	Class, Text, Tooltip string
}

const (
	// room is the width that a text needs, and leastRoom that under which not even its start can be read.
	room, leastRoom = 14, 5
	// shortText fits a bar of leastRoom.
	shortText = 6
)

// Fits reports whether the mark holds its own text.
func (m mark) Fits() bool {
	return m.Width >= room || m.Width >= leastRoom*float64(len(m.Text))/shortText
}

// Captions places the texts that do not fit. Each runs from its mark up to the next caption, or if it lacks room there, back from its mark.
func (l lane) Captions() (captions []mark) {
	narrow := slices.DeleteFunc(slices.Clone(l.Marks), func(m mark) bool { return m.Text == "" || m.Fits() })
	free := 0.0
	for i, m := range narrow {
		next := 100.0
		if i+1 < len(narrow) {
			next = narrow[i+1].X
		}
		end := min(m.X+m.Width, next)
		caption := mark{X: m.X, Width: next - m.X, Class: "after", Text: m.Text, Tooltip: m.Tooltip}
		if caption.Width < room && end-free > caption.Width {
			caption.X, caption.Width, caption.Class = free, end-free, "before"
		} else if i+1 < len(narrow) && caption.Width > 4*room {
			// The next may need to run back.
			caption.Width /= 2
		}
		if caption.Width >= leastRoom {
			captions, free = append(captions, caption), caption.X+caption.Width
		}
		if l.Points {
			free = max(free, m.X)
		}
	}
	return captions
}

// stack adds a mark to the first lane of its title in which it covers no other, or else to a new one. Marks must come in order of time.
func stack(lanes []lane, title, kind string, m mark) []lane {
	at := slices.IndexFunc(lanes, func(l lane) bool {
		last := l.Marks[len(l.Marks)-1]
		return l.Title == title && last.X+last.Width <= m.X
	})
	if at < 0 {
		at, lanes = len(lanes), append(lanes, lane{Title: title, Kind: kind})
	}
	lanes[at].Marks = append(lanes[at].Marks, m)
	return lanes
}
