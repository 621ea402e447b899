.PHONY: bench

# `make bench ROW=Rules` runs one benchmark. Each installs the programs that it lacks.
ROW ?= .

bench:
	go test ./test/bench -run='^$$' -bench='$(ROW)' -benchtime=1x -timeout=0 -v
