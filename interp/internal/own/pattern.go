package own

// What a text asks for.

import (
	"slices"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/script/call"
)

const (
	mostRemembered = 50_000
	longestText    = 1 << 10
)

type reading struct {
	player int
	text   string
}

// A pattern describes the first action of a turn, or is a whole turn. What is nil or "" may be anything.
type pattern struct {
	whole dsl.Turn

	piece            string
	origins, targets kernel.Set
	via, takes       []int
	becomes          *string // "" if the piece stays as it is
	places, captures *bool

	problem string // why nothing can fit
}

// patternsOf returns the readings of a text, the likeliest first. There are none if it is not of this notation.
func (n *Notation) patternsOf(player int, text string) ([]*pattern, error) {
	key := reading{player, text}
	n.mu.RLock()
	patterns, known := n.patterns[key]
	n.mu.RUnlock()
	if known || len(text) > longestText {
		return patterns, nil
	}
	answer, err := n.call("read_turn", player, text)
	if err != nil {
		return nil, err
	}
	answers, several := answer.([]any)
	if !several && answer != nil {
		answers = []any{answer}
	}
	for _, answer := range answers {
		p := n.patternOf(answer)
		if p == nil {
			return nil, n.wrongResult("read_turn", "None, a canonical turn, turn_like(...), or a list of those", answer)
		}
		patterns = append(patterns, p)
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if len(n.patterns)%mostRemembered == 0 {
		n.patterns = map[reading][]*pattern{}
	}
	n.patterns[key] = patterns
	return patterns, nil
}

// problemIn returns the words of unreadable().
func problemIn(answer any) string {
	fields, _ := answer.(call.Struct)
	problem, _ := fields["unreadable"].(string)
	return problem
}

func (n *Notation) patternOf(answer any) *pattern {
	if text, ok := answer.(string); ok {
		if turn, err := dsl.ParseTurn(text); err == nil {
			return &pattern{whole: turn}
		}
		return nil
	}
	p := &pattern{problem: problemIn(answer)}
	fields, _ := answer.(call.Struct)
	if p.problem != "" {
		return p
	} else if fields["is_turn_like"] == nil {
		return nil
	}
	list := func(field string) (points []int) {
		names := textsOf(fields[field])
		for _, name := range names {
			if point, ok := n.kernel.Board.Find(name); ok {
				points = append(points, point)
			} else if len(names) == 1 || field == "via" || field == "takes" {
				p.problem = "there is no " + name + " on this board"
			}
		}
		return points
	}
	set := func(field string) (set kernel.Set) {
		if fields[field] != nil {
			set = n.kernel.Board.NewSet()
		}
		for _, point := range list(field) {
			set.Add(point)
		}
		return set
	}
	p.piece, _ = fields["piece"].(string)
	p.origins, p.targets, p.via, p.takes = set("origin"), set("target"), list("via"), list("takes")
	p.becomes, p.places, p.captures = optional[string](fields["becomes"]), optional[bool](fields["places"]), optional[bool](fields["captures"])
	slices.Sort(p.takes)
	return p
}

func optional[T any](v any) *T {
	if given, ok := v.(T); ok {
		return &given
	}
	return nil
}

func fits[T comparable](wanted *T, found T) bool { return wanted == nil || *wanted == found }

func within(points kernel.Set, point int) bool {
	return points == nil || point != kernel.NoPoint && points.Has(point)
}
