package study

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp"
)

const (
	mostValues   = 32 // of a range that is not spelt out
	mostVariants = 1000
)

// Axis is a parameter with the values to compare.
type Axis struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
}

// ParseAxes reads values of --vary: NAME, or NAME=VALUE,VALUE.
func ParseAxes(texts []string, params []interp.Param) (axes []Axis, err error) {
	for _, text := range texts {
		axis, err := parseAxis(text, params)
		if err != nil {
			return nil, fmt.Errorf("--vary %s: %w", text, err)
		}
		if slices.ContainsFunc(axes, func(a Axis) bool { return a.Name == axis.Name }) {
			return nil, fmt.Errorf("--vary %s is given twice", axis.Name)
		}
		axes = append(axes, axis)
	}
	if countVariants(axes) > mostVariants {
		return nil, fmt.Errorf("--vary comes to more than %d variants; list fewer values, as in --vary NAME=1,2", mostVariants)
	}
	return axes, nil
}

func parseAxis(text string, params []interp.Param) (Axis, error) {
	name, list, listed := strings.Cut(text, "=")
	axis := Axis{Name: strings.TrimSpace(name)}
	at := slices.IndexFunc(params, func(p interp.Param) bool { return p.Name == axis.Name })
	if at < 0 {
		return axis, noSuchParam(axis.Name, params)
	}
	if !listed {
		if axis.Values = valuesOf(params[at]); axis.Values == nil {
			return axis, fmt.Errorf("it has too many values to try them all; list some with commas, as in --vary %s=%v", axis.Name, params[at].Default)
		}
		return axis, nil
	}
	for value := range strings.SplitSeq(list, ",") {
		if value = strings.TrimSpace(value); !slices.Contains(axis.Values, value) {
			axis.Values = append(axis.Values, value)
		}
	}
	return axis, nil
}

func noSuchParam(name string, params []interp.Param) error {
	var names []string
	for _, p := range params {
		names = append(names, p.Name)
	}
	if names == nil {
		return fmt.Errorf("the game has no parameters")
	}
	if near := dsl.Suggest(name, names); near != "" {
		return fmt.Errorf("there is no such parameter; did you mean %s?", near)
	}
	return fmt.Errorf("there is no such parameter; the game has %s", strings.Join(names, ", "))
}

// valuesOf returns all the values of a parameter, or nil if they are too many.
func valuesOf(p interp.Param) (values []string) {
	if p.Type == "bool" {
		return []string{"false", "true"}
	}
	for _, choice := range p.Choices {
		values = append(values, fmt.Sprint(choice))
	}
	low, hasLow := p.Min.(int)
	high, hasHigh := p.Max.(int)
	if values == nil && p.Type == "int" && hasLow && hasHigh && uint(high-low) < mostValues {
		for step := range high - low + 1 {
			values = append(values, strconv.Itoa(low+step))
		}
	}
	return values
}

// countVariants stops counting above mostVariants.
func countVariants(axes []Axis) int {
	n := 1
	for _, axis := range axes {
		n = min(n*len(axis.Values), mostVariants+1)
	}
	return n
}

// Variants returns every combination of the values, with the last axis changing fastest.
func Variants(axes []Axis) []map[string]string {
	variants := []map[string]string{{}}
	for _, axis := range axes {
		var longer []map[string]string
		for _, variant := range variants {
			for _, value := range axis.Values {
				next := maps.Clone(variant)
				next[axis.Name] = value
				longer = append(longer, next)
			}
		}
		variants = longer
	}
	return variants
}

// InVariant adds to an error the parameters that it came with.
func InVariant(err error, params map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(params)) {
		err = fmt.Errorf("%w\n  with -p %s=%s", err, name, params[name])
	}
	return err
}
