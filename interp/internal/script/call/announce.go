package call

// Announcements are asked for once a turn, so they are not compiled, and are judged as a vet's conditions are.

import (
	"sync"

	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/script/bind"
)

func attachAnnouncements(w *bind.World, callers *sync.Pool) error {
	at, announces := w.Announces()
	if !announces {
		return nil
	}
	if err := bindAhead(w, callers, at, func(c *caller, player int) { c.Announcements(player) }); err != nil {
		return unlessInherited(w, at, err)
	}
	w.Game.Announce = func(state kernel.State) (said []string, err error) {
		v := vetting{caller: callers.Get().(*caller), state: state, player: w.Game.Mover(state)}
		defer callers.Put(v.caller)
		v.tidy()
		err = v.Guard(at, func() {
			for _, a := range v.Announcements(v.player) {
				if v.holds(a.When) {
					said = append(said, a.Words)
				}
			}
		})
		return said, err
	}
	return nil
}
