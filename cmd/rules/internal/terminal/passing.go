package terminal

// Several people at one screen, in a game with secrets.

import "example.org/rules/interp"

// clearScreen also empties the terminal's scrollback.
const clearScreen = "\x1b[H\x1b[2J\x1b[3J"

// view returns all that may be shown now.
func (s *console) view() *interp.View { return s.View(s.Viewer(s.holder)) }

// handOver lets the person to move take the screen. The one before may first look at what their turn has done.
func (s *console) handOver() error {
	before := s.view().Viewer()
	next := s.PassTo(before)
	if next == "" {
		return nil
	}
	if s.in.interactive() {
		if before != interp.Onlooker {
			s.draw()
			if _, err := s.in.read("Press Enter to clear the screen for "+next, nil); err != nil {
				return err
			}
			s.in.wipe()
		}
		if _, err := s.in.read("Pass the device to "+next+", who presses Enter", nil); err != nil {
			return err
		}
	}
	s.holder, s.drawn = next, false
	if s.in.interactive() {
		s.recall()
	}
	return nil
}

// recall tells a person the turns since their last.
func (s *console) recall() {
	history, from := s.view().History(), 0
	for i, turn := range history {
		if turn.Player == s.holder {
			from = i
		}
	}
	for _, turn := range history[from:] {
		s.printf("%s: %s\n", turn.Player, turn.Text)
	}
}

// latestTurn returns how the screen shows the turn that has just been played.
func (s *console) latestTurn() string {
	history := s.view().History()
	return history[len(history)-1].Text
}
