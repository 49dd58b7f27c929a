package ugi

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.org/rules/interp/search"
)

// A job is a search in progress.
type job struct {
	stop     context.CancelFunc
	answered chan struct{} // closed when the bot is free again, before "bestmove" is written
	done     chan struct{}
	endless  bool
}

func (s *connection) searching() bool {
	if s.running == nil {
		return false
	}
	select {
	case <-s.running.answered:
		return false
	default:
		return true
	}
}

// await returns when no search is running.
func (s *connection) await() {
	if s.running == nil {
		return
	}
	if s.running.endless {
		s.running.stop()
	}
	<-s.running.done
	s.running.stop()
	s.running = nil
}

// begin starts a search. Whatever goes wrong, a "bestmove" follows, as the runner waits for one.
func (s *connection) begin(ctx context.Context, text string) {
	limits, err := parseLimits(text)
	if err == nil && s.state == nil {
		err = errNoPosition
	}
	if err != nil {
		s.answer("", err)
		return
	}
	began := time.Now()
	_, endless := limits["infinite"]
	s.bot.Options = s.bounds(limits)
	s.bot.Report = func(found search.Finding) { s.inform(found, time.Since(began)) }
	ctx, stop := context.WithCancel(ctx)
	t := &job{stop: stop, answered: make(chan struct{}), done: make(chan struct{}), endless: endless}
	s.running = t
	go func() {
		defer close(t.done)
		turn, err := s.bot.Turn(ctx, s.state)
		turn = s.notation().Turn(s.state, turn)
		close(t.answered)
		if err == nil {
			s.say("info time %d pv %s", time.Since(began).Milliseconds(), turn)
		}
		if endless {
			<-ctx.Done()
		}
		s.answer(turn, err)
	}()
}

func (s *connection) answer(turn string, err error) {
	if err != nil {
		s.complain(err)
		turn = map[bool]string{false: "none", true: "0000"}[s.speaksUCI]
	}
	s.say("bestmove %s", turn)
}

func (s *connection) inform(found search.Finding, elapsed time.Duration) {
	score := fmt.Sprint("cp ", int(100*found.Odds))
	if found.Ends != 0 {
		// A mate is counted in the winner's own turns.
		score = fmt.Sprint("mate ", (found.Ends+max(min(found.Ends, 1), -1))/2)
	}
	s.say("info depth %d score %s nodes %d nps %.0f time %d",
		found.Depth, score, found.Nodes, float64(found.Nodes)/max(elapsed.Seconds(), 1e-6), elapsed.Milliseconds())
}

var limitNames = []string{"movetime", "depth", "nodes", "p1time", "p2time", "p1inc", "p2inc", "movestogo"}

func parseLimits(text string) (map[string]int64, error) {
	limits := map[string]int64{}
	for words := strings.Fields(text); len(words) > 0; words = words[1:] {
		name := words[0]
		if name == "infinite" {
			limits[name] = 0
			continue
		}
		if !slices.Contains(limitNames, name) {
			return nil, fmt.Errorf("go: unknown limit %q: there are infinite, %s", name, strings.Join(limitNames, ", "))
		}
		if words = words[1:]; len(words) == 0 {
			return nil, fmt.Errorf("go: %s needs a number", name)
		}
		n, err := strconv.ParseInt(words[0], 10, 64)
		if err != nil {
			return nil, fmt.Errorf("go: %s needs a whole number, not %q", name, words[0])
		}
		limits[name] = min(max(n, 0), math.MaxInt32)
	}
	return limits, nil
}

// bounds turns the limits of "go" into those of a search.
func (s *connection) bounds(limits map[string]int64) search.Options {
	unbounded := search.Options{Threads: s.Options.Threads, Weights: s.Options.Weights}
	bounds := unbounded
	within := func(ms int64) {
		if think := time.Duration(max(ms, 1)) * time.Millisecond; bounds.Think == 0 || think < bounds.Think {
			bounds.Think = think
		}
	}
	side := "p2"
	if s.state.Player() == s.Game.Players()[0] {
		side = "p1"
	}
	for name, n := range limits {
		switch name {
		case "infinite":
			within(math.MaxInt32)
		case "movetime":
			within(n - min(n/10, 20))
		case "nodes":
			bounds.Nodes = uint64(max(n, 1))
		case "depth":
			bounds.Depth = int(max(n, 1))
		case side + "time":
			share := int64(30)
			if togo := limits["movestogo"]; togo > 0 {
				share = min(togo+1, share)
			}
			within(min(n/share+limits[side+"inc"]*3/4, n/2))
		}
	}
	if bounds == unbounded {
		return s.Options
	}
	return bounds
}
