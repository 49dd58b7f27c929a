package offline

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"example.org/rules/cmd/internal/page"
	"example.org/rules/interp"
	"example.org/rules/interp/golden"
	"example.org/rules/interp/search"
)

// An Engine answers for the games of a bundle, on the routes that a server has under /api/.
type Engine struct {
	config   interp.Config
	catalog  page.Catalog
	services map[string]*page.Service
}

// NewEngine loads no script until it is asked about one.
func NewEngine(bundle *Bundle) *Engine {
	e := &Engine{config: bundle.Config(), services: map[string]*page.Service{}}
	var weights []*search.Weights
	for _, file := range bundle.Weights {
		if w, err := search.ReadWeights("", file); err == nil { // export has read them
			weights = append(weights, w)
		}
	}
	for _, game := range bundle.Games {
		game.Entry.Script = game.Script
		e.catalog = append(e.catalog, game.Entry)
		e.services[game.ID] = page.NewService(game.Script.Path, e.config, weights...)
	}
	return e
}

// Answer takes a route such as games/ID/view, and the body of the request.
func (e *Engine) Answer(ctx context.Context, route string, body []byte) page.Answer {
	route, query, _ := strings.Cut(route, "?")
	values, _ := url.ParseQuery(query) // the page has made it
	switch route {
	case "open":
		return page.AnswerOf(e.catalog.Open(page.UploadOf(values, body), func(entry page.Entry, req page.Request) page.Answer {
			return e.services[entry.ID].Answer(ctx, req)
		}))
	case "test":
		mostPerft, _ := strconv.ParseUint(values.Get("perft"), 10, 64) // without it, there is no bound
		return page.AnswerOf(e.test(ctx, values.Get("name"), body, mostPerft))
	}
	escaped, question, _ := strings.Cut(strings.TrimPrefix(route, "games/"), "/")
	id, _ := url.PathUnescape(escaped) // a failure leaves "", which is no game's
	service, req := e.services[id], page.Request{Question: page.Question(question)}
	if service == nil {
		return page.AnswerOf(nil, fmt.Errorf("this page has no game called %q", id))
	}
	if err := json.Unmarshal(body, &req); err != nil {
		return page.AnswerOf(nil, err)
	}
	return service.Answer(ctx, req)
}

// test runs a golden file, which shows that this build plays as the others do.
func (e *Engine) test(ctx context.Context, file string, text []byte, mostPerft uint64) ([]golden.Case, error) {
	runner := &golden.Runner{MaxPerft: mostPerft, Load: func(name string, params map[string]string) (*interp.Game, error) {
		config := e.config
		config.Params = params
		return interp.Load(name, config)
	}}
	report, err := runner.Run(ctx, file, text)
	if err != nil {
		return nil, err
	}
	return report.Cases, nil
}
