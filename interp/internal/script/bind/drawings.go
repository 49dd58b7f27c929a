package bind

import (
	"slices"
	"strings"

	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/script/art"
	"example.org/rules/interp/internal/script/board"
	"example.org/rules/interp/internal/script/form"
	"example.org/rules/interp/internal/script/value"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
)

// addOverlay takes a drawing, or a plain function that returns one. Either is drawn as the player to move.
func (b *Binder) addOverlay(v starlark.Value) {
	if v == starlark.None {
		return
	}
	if _, constant := v.(*starlarkstruct.Struct); !constant {
		if _, isFunction := v.(starlark.Callable); !isFunction {
			b.Failf("write drawing(strokes = [...], images = [...])", "an overlay is a drawing, or a function that returns one, not %s", value.Describe(v))
		}
		for b.me = range b.Game.Players {
			b.Overlays = append(b.Overlays, b.function(v, form.Open))
		}
		return
	}
	g := b.Game
	drawings := make([]kernel.Overlay, len(g.Players))
	for b.me = range g.Players {
		drawings[b.me] = b.Overlay(v)
	}
	g.Board.Look.Overlay = func(s kernel.State) (kernel.Overlay, error) { return drawings[g.Mover(s)], nil }
}

// Overlay reads a drawing.
func (b *Binder) Overlay(v starlark.Value) (o kernel.Overlay) {
	fields := starlark.StringDict{"images": starlark.Tuple{}, "route": starlark.Tuple{}}
	if drawing, ok := v.(*starlarkstruct.Struct); ok {
		drawing.ToStringDict(fields)
	}
	labels, ok := fields["labels"].(*starlark.Dict)
	if !ok || !fields.Has("strokes") || !fields.Has("lit") || !fields.Has("notes") {
		b.Failf("return drawing(strokes = ..., lit = ..., labels = {...}, notes = ...)", "an overlay must return a drawing, not %s", value.Describe(v))
	}
	o.Strokes, o.Lit = b.strokes(fields["strokes"]), slices.Collect(b.fixedSet(fields["lit"], "lit").Points())
	for _, image := range b.list(fields["images"], "images") {
		o.Images = append(o.Images, b.placedImage(image))
	}
	o.Route, o.Labels = b.route(fields["route"]), map[int]string{}
	for points, label := range labels.Entries() {
		for p := range b.fixedSet(points, "the keys of labels").Points() {
			o.Labels[p] = value.PlainText(label)
		}
	}
	for _, note := range b.list(fields["notes"], "notes") {
		o.Notes = append(o.Notes, value.PlainText(note))
	}
	return o
}

// route reads the points of a track. A variant goes without its base's, if that does not fit its board or its players.
func (b *Binder) route(v starlark.Value) (points []int) {
	if b.declared.At.File == b.Script.File {
		return b.track(v)
	}
	_ = b.Guard(b.declared.At, func() { points = b.track(v) })
	return points
}

func (b *Binder) track(v starlark.Value) (points []int) {
	if byPlayer, ok := v.(*starlark.Dict); ok {
		v = b.mine(byPlayer)
	}
	parts := []starlark.Value{v}
	if _, isText := v.(starlark.String); !isText {
		parts = b.list(v, "a route")
	}
	for _, part := range parts {
		for name := range strings.FieldsSeq(b.text(part, "a point of a route")) {
			p, err := b.Board.Find(name)
			b.Check(err)
			points = append(points, p)
		}
	}
	return points
}

// strokes reads lines: each is a stroke, an arc, or just a list of corners.
func (b *Binder) strokes(v starlark.Value) (strokes []kernel.Stroke) {
	for _, line := range b.list(v, "strokes") {
		f, isFigure := line.(*art.Figure)
		switch {
		case !isFigure:
			if corners := b.coordinates(b.list(line, "a stroke")); len(corners) > 1 {
				strokes = append(strokes, kernel.Stroke{Corners: corners})
			}
		case f.Image.Image != nil:
			b.Failf("give it to drawing as images = [...], or its SVG to piece as image = ...", "an image is not a stroke")
		default:
			stroke := f.Stroke
			stroke.Corners = b.placesOf(f)
			strokes = append(strokes, stroke)
		}
	}
	return strokes
}

func (b *Binder) placedImage(v starlark.Value) kernel.PlacedImage {
	f, ok := v.(*art.Figure)
	if !ok || f.Image.Image == nil {
		b.Failf(`write image("board.svg"), from @std/art.star`, "an image is expected here, not %s", value.Describe(v))
	}
	image := f.Image
	if centre := b.placesOf(f); centre != nil {
		image.Centre = &centre[0]
	}
	return image
}

func (b *Binder) placesOf(f *art.Figure) [][2]float64 {
	defer b.enter(f.At)()
	return b.coordinates(f.Places)
}

// coordinates reads the names of points, and pairs of numbers.
func (b *Binder) coordinates(places []starlark.Value) (all [][2]float64) {
	for _, place := range places {
		if name, ok := starlark.AsString(place); ok {
			p, err := b.Board.Find(name)
			b.Check(err)
			all = append(all, [2]float64{b.Game.Board.Points[p].X, b.Game.Board.Points[p].Y})
			continue
		}
		xy, err := board.Coordinates(place)
		b.Check(err)
		all = append(all, xy)
	}
	return all
}

func (b *Binder) list(v starlark.Value, what string) []starlark.Value {
	list, ok := value.Items(v)
	if !ok {
		b.Failf("put it in [...]", "%s must be a list, not %s", what, value.Describe(v))
	}
	return list
}
