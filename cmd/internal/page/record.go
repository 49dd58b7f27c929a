package page

// Opening the files of other programs, which do not say by which script they are played.

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	"example.org/rules/cmd/internal/records"
	"example.org/rules/cmd/internal/session"
	"example.org/rules/dsl"
	"example.org/rules/interp"
)

const mostListed = 500 // of a file's games

// imported is a record as one script plays it.
type imported struct {
	Opened
	Fits     bool `json:"fits"`  // it names no other game, and at least its first turn is legal
	Sound    bool `json:"sound"` // all of it is legal
	Likeness int  `json:"likeness"`
}

// suitsBetter heeds the tags first: a record with a misprint is not of another game in which that happens to be legal.
func (a *imported) suitsBetter(b *imported) bool {
	switch {
	case !a.Fits || !b.Fits:
		return a.Fits
	case a.Likeness != b.Likeness:
		return a.Likeness > b.Likeness
	case a.Sound != b.Sound:
		return a.Sound
	}
	return len(a.Turns) > len(b.Turns)
}

// openRecord takes the script of the page if the record suits that, and else the one that it suits best.
func (c Catalog) openRecord(upload Upload, ask func(Entry, Request) Answer) (*Opened, error) {
	if _, _, err := records.Pick(upload.File, bytes.NewReader(upload.Data), upload.Number); err != nil {
		return nil, err
	}
	try := func(entry Entry) (*imported, error) {
		answer, game := ask(entry, Request{Question: Import, Upload: upload}), &imported{}
		if json.Unmarshal(answer.Value, game) != nil {
			return game, errors.New(answer.Problem)
		}
		game.ID = entry.ID
		return game, nil
	}
	best, failure := &imported{}, errors.New(upload.File+": no game here can play this; open it in the page of its game, to see why")
	if own := c.Find(upload.From); own != nil {
		if best, failure = try(*own); best.Fits {
			return best.withTitles(upload), nil
		}
	}
	for _, entry := range c {
		if entry.ID == upload.From || !mayHaveNotation(entry) {
			continue
		}
		if game, _ := try(entry); game.suitsBetter(best) {
			best, failure = game, nil
		}
	}
	if failure != nil {
		return nil, failure
	}
	return best.withTitles(upload), nil
}

// withTitles lists the file's games, which takes no script.
func (o *Opened) withTitles(upload Upload) *Opened {
	for record := range records.Each(upload.File, bytes.NewReader(upload.Data)) {
		if record == nil || len(o.Titles) == mostListed {
			break
		}
		o.Titles = append(o.Titles, record.Title())
	}
	return o
}

// mayHaveNotation spares running most of the shipped games.
func mayHaveNotation(e Entry) bool {
	if !e.Script.Shipped {
		return true
	}
	text, _ := interp.Source(e.Script.Path) // it is embedded
	return bytes.Contains(text, []byte("NOTATION"))
}

func (s *Service) importRecord(upload Upload) (*imported, error) {
	script, err := records.NewScript(nil, func(params map[string]string) (*interp.Game, error) {
		l, err := s.load(params)
		if err != nil {
			return nil, err
		}
		return l.game, nil
	})
	if err == nil {
		err = records.Reads(script.Game(), dsl.RecordFormatOf(upload.File))
	}
	if err != nil {
		return nil, err
	}
	record, _, err := records.Pick(upload.File, bytes.NewReader(upload.Data), upload.Number)
	if err != nil {
		return nil, err
	}
	game, failure := script.Replay(upload.File, record)
	if game.Session == nil {
		return nil, failure
	}
	r := &imported{Sound: failure == nil, Likeness: game.Likeness()}
	r.Chosen, r.Warnings, r.Number = []string{}, []string{}, record.Number
	if failure == nil {
		game.Conclude()
	}
	r.Game = GameOf(game.Saved(session.NoFile))
	r.Fits = game.Says.Doubt == "" && (r.Sound || len(r.Turns) > 0)
	for _, warning := range slices.Concat([]*dsl.Error{failure}, game.Warnings) {
		if warning != nil {
			r.Warnings = append(r.Warnings, warning.Error())
		}
	}
	return r, nil
}
