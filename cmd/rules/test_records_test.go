package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.org/rules/cmd/internal/records"
	"example.org/rules/cmd/internal/session"
	"example.org/rules/dsl"
	"example.org/rules/interp"
)

// BenchmarkRecords checks 10,000 games of chess, of up to 100 turns each. It needs GNU time, for the memory.
func BenchmarkRecords(b *testing.B) {
	const games, different, turns = 10_000, 2000, 100
	game, err := interp.Load("chess", interp.Config{})
	check(b, err)
	var text strings.Builder
	rng := rand.New(rand.NewPCG(1, 1))
	for range different {
		state := game.Start()
		for n := 0; n < turns && !state.Result().Over; n++ {
			turn, err := state.RandomTurn(rng)
			check(b, err)
			check(b, state.Play(turn))
		}
		written, err := records.Of(session.New(state)).Write(dsl.PGN)
		check(b, err)
		text.WriteString(written)
	}
	file, usage := filepath.Join(b.TempDir(), "games.pgn"), filepath.Join(b.TempDir(), "usage")
	writeFile(b, file, strings.Repeat(text.String(), games/different))
	for b.Loop() {
		output, err := exec.Command("/usr/bin/time", "-f", "%M", "-o", usage, "rules", "test", file, "--game", "chess").Output()
		check(b, err)
		wantText(b, "the output", string(output), fmt.Sprint(games, " passed"))
	}
	var kilobytes float64
	data, err := os.ReadFile(usage)
	check(b, err)
	_, err = fmt.Sscan(string(data), &kilobytes)
	check(b, err)
	b.ReportMetric(kilobytes/1000, "MB")
}
