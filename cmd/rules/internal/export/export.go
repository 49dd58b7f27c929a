// Package export writes games as pages that need no server: the files of package web, the scripts, and package offline
// built for WebAssembly.
package export

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.org/rules/cmd/internal/page"
	"example.org/rules/cmd/internal/trained"
	"example.org/rules/cmd/rules/internal/offline"
	"example.org/rules/interp"
	"example.org/rules/interp/solve"
)

// The files of a site, beside a page for each game.
const (
	GalleryFile = "index.html"
	EngineFile  = "engine.js"
)

// Games are ready to be written.
type Games struct {
	bundle  offline.Bundle
	proofs  map[string]offline.Files     // by the game's ID
	weights map[string][]json.RawMessage // likewise
}

// Gather takes what games need in order to be played elsewhere. They were loaded with config.
func Gather(games []*interp.Game, config interp.Config, weights trained.Set) (*Games, error) {
	files, scripts, err := filesOf(games, config)
	if err != nil {
		return nil, err
	}
	g := &Games{
		bundle: offline.Bundle{Params: map[string]string{}, Limits: config.Limits, Notation: config.Notation, Files: files},
		proofs: map[string]offline.Files{}, weights: map[string][]json.RawMessage{},
	}
	maps.Copy(g.bundle.Params, config.Params)
	for _, entry := range page.NewCatalog(scripts) {
		original := games[slices.Index(scripts, entry.Script)]
		if err := g.checkCopy(original, entry.Script, config); err != nil {
			return nil, err
		}
		if entry.Own {
			entry.Group, entry.Title = "Games", original.Title()
		}
		g.bundle.Games = append(g.bundle.Games, offline.Game{Entry: entry, Script: entry.Script, Page: g.freePage(entry.Script.Name)})
		for _, w := range weights {
			if len(games) == 1 || w.Info().Game == original.Name() || w.Check(original) == nil {
				g.weights[entry.ID] = append(g.weights[entry.ID], w.Encode())
			}
		}
		if name, proof := solve.ShippedProof(original); proof != nil {
			g.proofs[entry.ID] = offline.Files{"shipped/" + name: proof}
		}
	}
	return g, nil
}

// checkCopy makes sure that the bundle gives the same game as the disk.
func (g *Games) checkCopy(original *interp.Game, script interp.Script, given interp.Config) error {
	config := g.bundle.Config()
	config.Params, config.Monitor = given.Params, given.Monitor
	copied, err := interp.Load(script.Path, config)
	if err == nil && copied.Fingerprint() == original.Fingerprint() {
		return nil
	}
	return errNotPortable(original, err)
}

// freePage names a game's page, also for a disk that ignores case.
func (g *Games) freePage(name string) string {
	file := name + ".html"
	taken := func(game offline.Game) bool { return strings.EqualFold(game.Page, file) }
	for n := 2; strings.EqualFold(file, GalleryFile) || slices.ContainsFunc(g.bundle.Games, taken); n++ {
		file = fmt.Sprintf("%s-%d.html", name, n)
	}
	return file
}

// Page returns the one file that plays the first game, given the text of [Engine].
func (g *Games) Page(engine []byte) ([]byte, error) {
	return g.gamePage(g.bundle.Games[0], "", script{Text: string(engine)})
}

// Site returns the files of a gallery and its games, which share the engine.
func (g *Games) Site(ctx context.Context, engine []byte, config interp.Config) (offline.Files, error) {
	// With another address, a browser does not keep the engine of an earlier export.
	shared := script{Address: fmt.Sprintf("%s?%.6x", EngineFile, sha256.Sum256(engine))}
	site, gallery := offline.Files{EngineFile: engine}, g.bundle
	gallery.Games = slices.Clone(gallery.Games)
	carried := g.bundle.Config()
	carried.Monitor = config.Monitor
	var err error
	for i, game := range gallery.Games {
		if site[game.Page], err = g.gamePage(game, GalleryFile, shared); err != nil {
			return nil, err
		}
		gallery.Games[i].Card = page.NewService(game.Script.Path, carried).Answer(ctx, page.Request{Question: page.Summary}).Value
	}
	site[GalleryFile], err = inline("gallery.html", "", &gallery, shared)
	return site, err
}

func (g *Games) gamePage(game offline.Game, home string, engine script) ([]byte, error) {
	bundle := g.bundle
	bundle.ID, bundle.Home, bundle.Proofs, bundle.Weights = game.ID, home, g.proofs[game.ID], g.weights[game.ID]
	return inline("game.html", game.Title, &bundle, engine)
}
