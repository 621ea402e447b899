// Package e2e tests the built binaries against the real programs around them. `make e2e` installs those and runs it.
//
// Every test is parallel and starts a stack of its own, from package stack. Those with a Pacemaker lab need root.
package e2e
