package lsp

// Edits of load statements.

import (
	"fmt"
	"slices"
	"strconv"
)

// addLoad makes a script load a name, and keeps what is in order so.
func (s *script) addLoad(module, name string) edit {
	insert := func(at int, format string, args ...any) edit { return edit{span{at, at}, fmt.Sprintf(format, args...)} }
	for _, l := range s.loads {
		if resolve(s.path, s.value(l.module)) != resolve(s.path, module) {
			continue
		}
		after := l.module
		for _, i := range l.names {
			if s.value(i) < name {
				after = i
			}
		}
		return insert(s.list[after].end, ", %q", name)
	}
	statement := "load(" + strconv.Quote(module) + ", " + strconv.Quote(name) + ")"
	if later := slices.IndexFunc(s.loads, func(l load) bool { return s.value(l.module) > module }); later >= 0 {
		return insert(s.loads[later].start, "%s\n", statement)
	} else if len(s.loads) > 0 {
		return insert(s.line(s.lineAt(s.loads[len(s.loads)-1].end)).end, "\n%s", statement)
	} else if first := s.get(0); first.kind == stringToken {
		return insert(s.line(s.lineAt(first.end)).end, "\n\n%s", statement)
	}
	return insert(0, "%s\n\n", statement)
}

// removeLoad returns the edit that takes out the loaded name at an offset, with its statement if that has no other.
func (s *script) removeLoad(offset int) []edit {
	for _, l := range s.loads {
		for _, i := range l.names {
			switch {
			case !s.list[i].touches(offset) || s.get(i-1).text != ",":
			case len(l.names) > 1:
				return []edit{{span{s.list[i-1].start, s.list[i].end}, ""}}
			default:
				return []edit{{span{l.start, max(l.end, s.line(s.lineAt(l.end)+1).start)}, ""}}
			}
		}
	}
	return nil
}
