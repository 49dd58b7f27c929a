package session

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"example.org/rules/interp"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func after(t *testing.T, game, turns string) *Session {
	t.Helper()
	s := New(must(interp.Load(game, interp.Config{})).Start())
	_, err := s.PlayAll(strings.Fields(turns))
	check(t, err)
	return s
}

// wantHistory takes the turns on the board, the steps after them, and the turns that are undone.
func wantHistory(t *testing.T, s *Session, want string) {
	t.Helper()
	if got := fmt.Sprint(s.Played(), s.Steps(), s.Turns()[s.At():]); got != want {
		t.Errorf("the history is %s, want %s", got, want)
	}
	if onBoard := len(s.State().History()); onBoard != s.At() {
		t.Errorf("%d turns are on the board, and At is %d", onBoard, s.At())
	}
}

func TestUndoneTurnsStayUntilAnotherIsPlayed(t *testing.T) {
	s := after(t, "morris", "@a1 @b2 @d1")
	end := s.State().Position()
	check(t, s.Seek(-1))
	wantHistory(t, s, "[] [] [{white @a1} {black @b2} {white @d1}]")
	if check(t, s.Seek(9)); s.State().Position() != end {
		t.Errorf("redone to %s, want %s", s.State().Position(), end)
	}
	check(t, s.Seek(1))
	if err := s.Play("@a1"); !errors.Is(err, interp.ErrIllegal) {
		t.Errorf("a turn on a taken point: %v", err)
	}
	wantHistory(t, s, "[@a1] [] [{black @b2} {white @d1}]")
	if n, err := s.PlayAll([]string{"@g7", "@g7", "@a7"}); n != 1 || err == nil {
		t.Errorf("PlayAll gave %d, %v", n, err)
	}
	wantHistory(t, s, "[@a1 @g7] [] []")
}

func TestATurnInSteps(t *testing.T) {
	const opening = "@a1 @b2 @d1 @d2"
	s := after(t, "morris", opening+" @a7")
	check(t, s.Seek(4))
	s.RestoreSteps([]string{"@g1", "xb2"}) // the second would end the turn
	wantHistory(t, s, "["+opening+"] [@g1] [{white @a7}]")
	if _, err := s.Decide("xa1"); !errors.Is(err, interp.ErrIllegal) {
		t.Errorf("removing one's own piece: %v", err)
	}
	if rest := s.DecisionsOf("@g1,xd2"); len(rest) != 1 || rest[0].Text != "xd2" {
		t.Errorf("the rest of the turn is %v", rest)
	}
	must(s.Decide("xb2"))
	wantHistory(t, s, "["+opening+" @g1,xb2] [] []")
	check(t, s.Seek(4))
	must(s.Decide("@g1"))
	wantHistory(t, s, "["+opening+"] [@g1] [{white @g1,xb2}]") // half a turn costs no later one
	s.DropSteps()
	if made := must(s.PlayTyped("", "g1xd2")); len(made) != 2 {
		t.Errorf("a typed turn made %v", made)
	}
	wantHistory(t, s, "["+opening+" @g1,xd2] [] []")
}

func TestTakingBackSkipsTheComputer(t *testing.T) {
	s := after(t, "morris", "@a1 @b2 @d1")
	s.Seats = map[string]string{"white": "easy"}
	if turn, ok := s.TakeBack(); !ok || turn.Text != "@b2" {
		t.Errorf("took back %v, %t", turn, ok)
	}
	if turn, ok := s.TakeBack(); ok {
		t.Errorf("took back the computer's %v", turn)
	}
	wantHistory(t, s, "[@a1] [] []")
	if s.Seats["black"] = "easy"; s.HasPeople() {
		t.Error("a person plays between two computers")
	}
}

func TestResigningEndsTheGameUntilItIsTakenBack(t *testing.T) {
	s := after(t, "morris", "@a1")
	if check(t, s.Resign()); s.Result().Winner != "white" || s.Result().Reason != "black resigns" {
		t.Errorf("the result is %#v", s.Result())
	}
	_, decided := s.Decide("@b2")
	_, typed := s.PlayTyped("", "b2")
	for i, err := range []error{s.Resign(), s.Play("@b2"), decided, typed} {
		if !errors.Is(err, ErrOver) {
			t.Errorf("attempt %d after resigning: %v", i, err)
		}
	}
	s.Unresign()
	check(t, s.Play("@b2"))
	if err := after(t, "ur", "").Resign(); !errors.Is(err, ErrRolling) {
		t.Errorf("resigning for the dice: %v", err)
	}
}
