package engine

import "example.org/rules/interp/internal/eval/compiler"

// Sights returns the values of kernel.Game.Sights in the present state, one after another. They are valid until the
// next call. A fault in them does not stop the machine. The game must have secrets.
func (m *Machine) Sights(player int) ([]uint64, error) { return m.answer(m.program.Sights[player]) }

// Evaluation is like Sights, for the script's evaluation by player.
func (m *Machine) Evaluation() ([]uint64, error) { return m.answer(m.program.Evaluation) }

func (m *Machine) answer(q compiler.Questions) ([]uint64, error) {
	out, node, earlier := m.frameEnd(), m.State()[m.node], m.err
	m.grow(compiler.Frames, out+q.Words+m.program.FrameSize)
	m.err = nil
	m.call(q.Func, m.frame, uint64(out), 0)
	err := m.err
	if m.interrupted == nil {
		m.State()[m.node], m.err = node, earlier
	} else {
		m.err = m.interrupted
	}
	return m.thread.Banks[compiler.Frames][out : out+q.Words], err
}
