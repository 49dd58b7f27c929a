package search

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"example.org/rules/interp/internal/interptest"
)

func released(t *testing.T) []byte {
	t.Helper()
	file, err := os.ReadFile("../../testdata/saved/version1.weights")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestWeightsOfVersion1MeanWhatTheyDid(t *testing.T) {
	weights, err := ReadWeights("w", released(t))
	if err != nil || !bytes.Equal(weights.Encode(), released(t)) {
		t.Fatalf("they are not written as they were read: %v", err)
	}
	var found Finding
	bot := newBot(t, hard, Options{Depth: 1, Weights: weights})
	bot.Report = func(f Finding) { found = f }
	turn, err := bot.Turn(t.Context(), interptest.Load(t, "morris").Start())
	if err != nil || math.Abs(found.Odds-0.435) > 0.01 {
		t.Errorf("it plays %s with the odds %.3f: %v", turn, found.Odds, err)
	}
	if _, err := bot.Turn(t.Context(), interptest.Load(t, "seega").Start()); err == nil || !strings.Contains(err.Error(), "are for morris, and not for seega") {
		t.Errorf("in another game: %v", err)
	}
}

func TestFaultyWeightsAreRefused(t *testing.T) {
	good := string(released(t))
	for file, want := range map[string]string{
		"":                 "the file is empty",
		good[:2000]:        "cut short",
		"game morris\n":    "not a file of weights",
		"\x00\x01\xff\xfe": "not a file of weights",
		strings.Replace(good, `"version": 1`, `"version": 2`, 1):     "format version 2",
		strings.Replace(good, `"weights": "`, `"weights": "AAAA`, 1): "changed or damaged",
	} {
		if _, err := ReadWeights("w", []byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := ReadWeights("w", []byte("\ufeff"+strings.ReplaceAll(good, "\n", "\r\n"))); err != nil {
		t.Error(err)
	}
}

func TestTrainingStopsAndGoesOn(t *testing.T) {
	if !deep() {
		t.Skip("it trains for seconds; set RULES_DEEP=1")
	}
	for _, name := range []string{"tac_tickle", "ur", "ludo", "peg_solitaire"} {
		game := interptest.Load(t, name)
		ctx, stop := context.WithTimeout(t.Context(), 6*time.Second)
		first, err := (&Training{Game: game, Time: time.Minute}).Run(ctx)
		if stop(); first == nil || !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("%s: stopped, it gave %v and %v", name, first, err)
		}
		if first, err = ReadWeights("w", first.Encode()); err != nil {
			t.Fatal(err)
		}
		var last Progress
		second, err := (&Training{Game: game, From: first, Time: time.Second, Report: func(p Progress) error { last = p; return nil }}).Run(t.Context())
		if err != nil || last.Weights == nil || second.Info().Games <= first.Info().Games || second.Info().Seconds <= first.Info().Seconds {
			t.Fatalf("%s: after %+v came %+v: %v", name, first.Info(), second, err)
		}
		state := game.Start()
		for bot := newBot(t, hard, Options{Nodes: 20, Weights: second}); len(state.History()) < 8 && !state.Result().Over; {
			if turn, err := bot.Turn(t.Context(), state); err != nil || state.Play(turn) != nil {
				t.Fatalf("%s: %q: %v", name, turn, err)
			}
		}
	}
}
