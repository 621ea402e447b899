// Package bench measures Outrigger beside its real peers, and prints each figure against its target.
// Run it with `make bench`; test/bench/README.md gives the methods.
//
// A missed target is printed, since it may be the machine's doing. A benchmark fails
// when a program under it does not do the work that is being measured.
package bench
