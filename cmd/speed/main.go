// Speed prints the tables of docs/speed.md. Run it from the root of the repository, on an idle machine:
//
//	go run ./cmd/speed
//
// It builds the rules command and runs that as a user would. Every figure of speed is a ratio of two
// measurements taken one after the other, and the median of several rounds.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"slices"

	"example.org/rules/cmd/internal/builds"
)

func main() {
	m := &meter{out: os.Stdout}
	flag.Float64Var(&m.seconds, "seconds", 0.5, "the length of each measurement")
	flag.IntVar(&m.rounds, "rounds", 3, "how often each is repeated")
	only := flag.String("table", "", "print only one: games, release or others")
	flag.Parse()
	if m.seconds <= 0 || m.rounds < 1 || flag.NArg() > 0 || !slices.Contains([]string{"", "games", "release", "others"}, *only) {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(m, *only); err != nil {
		fmt.Fprintln(os.Stderr, "speed:", err)
		os.Exit(1)
	}
}

func run(m *meter, only string) error {
	folder, err := os.MkdirTemp("", "speed")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	if m.rules, err = builds.Current(folder); err != nil {
		return err
	}
	if only == "" || only == "games" {
		m.printGames()
	}
	if only == "" || only == "others" {
		m.printOthers()
	}
	if only == "" || only == "release" {
		released := *m
		if released.rules, err = builds.Released(folder); err != nil {
			return err
		}
		m.printGains(&released)
		return cmp.Or(m.err, released.err)
	}
	return m.err
}
