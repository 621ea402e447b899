package exec

import (
	"path/filepath"
	"slices"
)

// Route is the way to a node's programs: the wrappers, such as sudo or nsenter, and the folder that they are in.
// The zero value finds them on the PATH.
type Route struct {
	wrappers Line
	dir      string
}

// RouteTo returns the route by which the line runs one of these programs, and which of them. That is empty if it runs none.
func (l Line) RouteTo(programs ...string) (route Route, program string) {
	for i, word := range l {
		if dir, program := filepath.Split(word); slices.Contains(programs, program) {
			return Route{l[:i], dir}, program
		}
	}
	return Route{}, ""
}

// To returns the line that runs a program by this route.
func (r Route) To(program string, args ...string) Line {
	return slices.Concat(r.wrappers, Line{r.dir + program}, args)
}

// Direct reports whether programs are run with no wrapper.
func (r Route) Direct() bool { return len(r.wrappers) == 0 }

// ChangesUser reports whether programs run with other rights than ours.
func (r Route) ChangesUser() bool {
	_, program := r.wrappers.RouteTo("sudo", "doas", "ssh")
	return program != ""
}
