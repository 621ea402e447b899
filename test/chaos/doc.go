// Package chaos puts the built binaries through seeded faults on a real API server, and judges them by its audit log.
// `make e2e` runs it briefly and `make soak` at length. test/chaos/README.md says what it shows.
package chaos
