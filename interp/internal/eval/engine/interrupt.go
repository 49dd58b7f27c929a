package engine

import (
	"context"
	"runtime"
	"time"

	"example.org/rules/interp/internal/eval/compiler"
	"example.org/rules/interp/internal/kernel"
)

// grace is how long work may go on after it is told to stop, in the hope that it ends by itself.
const grace = 20 * time.Millisecond

// inBrowser has one thread and no preemption, so no timer can end a context unless the machine gives way. Its code is
// interpreted, and runs slower by about the factor given.
const inBrowser, browserSlowness = runtime.GOARCH == "wasm", 64

// Linger returns a context that ends a moment after ctx, or after the deadline unless that is zero. It is for a
// machine whose user looks at those between steps, so that only a step that is slow gets interrupted.
func Linger(ctx context.Context, deadline time.Time) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	forget := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	stop := func() {
		forget()
		cancel()
	}
	if deadline.IsZero() {
		return later, stop
	}
	timer := time.AfterFunc(max(time.Until(deadline), 0)+grace, cancel)
	return later, func() {
		timer.Stop()
		stop()
	}
}

// Watch lets the end of a context interrupt the machine, even within a call. From then on Err returns the
// context's error, there are no decisions, and SetUp, Apply and Playout lead to states that mean nothing. The
// states from before are sound: the machine can go back to them, and goes on after the next Watch or Unwatch.
func (m *Machine) Watch(ctx context.Context) {
	if m.interrupted != nil {
		m.err = nil
	}
	m.ctx, m.interrupted = ctx, nil
}

// Unwatch ends Watch.
func (m *Machine) Unwatch() { m.Watch(context.Background()) }

// Interrupted returns the error of the context if that has interrupted the machine.
func (m *Machine) Interrupted() error { return m.interrupted }

// Poll looks at the context, and interrupts the machine if that has ended.
func (m *Machine) Poll() error {
	if inBrowser {
		runtime.Gosched()
	}
	if err := m.ctx.Err(); err != nil {
		m.interrupted, m.err, m.untilPoll = err, err, 0
	}
	return m.interrupted
}

// pace returns the program's Pace, or less in a long game, where counting repetitions may read all of its history.
func (m *Machine) pace() int {
	const short, wordsPerPause = 1 << 12, 1 << 24
	pace := m.program.Pace
	if words := int(m.thread.Banks[compiler.History][compiler.HistoryLength]); words > short {
		pace = min(pace, 1+wordsPerPause/words)
	}
	if inBrowser {
		return 1 + pace/browserSlowness
	}
	return pace
}

// resumes is due when untilPoll has run out. It reports whether the machine may go on.
func (m *Machine) resumes() bool {
	m.untilPoll = m.pace()
	return m.Poll() == nil
}

// pause answers compiler.Pause.
func (m *Machine) pause() error {
	registers, pace := m.registers, uint64(m.pace())
	trials, most := registers[compiler.TrialsRegister], registers[compiler.DecidedRegister]+kernel.MaxTrials
	if trials > most {
		return m.program.game.TrialsError()
	}
	registers[compiler.PauseRegister], registers[compiler.TicksRegister] = min(trials+pace, most), pace
	return m.Poll()
}

// abandon leaves a frame that was to follow from a state without a menu.
func (m *Machine) abandon(from kernel.State) {
	copy(m.State(), from)
	m.State()[m.node] = 0
}

// giveUp is Apply for a machine that has stopped.
func (m *Machine) giveUp() (turnEnded bool) {
	old := m.push()
	m.abandon(m.thread.Banks[compiler.Frames][old:])
	return true
}
