package page

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"sync"

	"example.org/rules/cmd/internal/session"
	"example.org/rules/cmd/internal/trained"
	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/picture"
	"example.org/rules/interp/search"
)

// How much a service remembers.
const (
	mostSettings = 32
	mostStates   = 512 // for each setting
	mostBots     = 4
)

// A Service answers questions about one script, from any number of goroutines. It does not notice when the
// script is edited: that takes a new Service.
type Service struct {
	script    string
	config    interp.Config
	weights   trained.Set
	bots      pool[*search.Bot] // a bot learns from its earlier searches
	reviewers pool[*search.Reviewer]

	mu       sync.Mutex
	settings map[string]func() (*loaded, error) // by their parameters
}

// NewService returns a service for the script that [interp.Load] finds by a name. Each request brings its own
// parameters, and the computer uses any of the weights that fit those.
func NewService(script string, config interp.Config, weights ...*search.Weights) *Service {
	return &Service{script: script, config: config, weights: weights}
}

// loaded is the script with one setting of its parameters, for any number of games.
type loaded struct {
	game     *interp.Game
	weights  *search.Weights
	warnings []*dsl.Error
	habits   func() habits
	start    string              // the usual start position
	states   pool[*interp.State] // by their history, so that a long game is not replayed for each move
}

// Answer answers a request. The end of ctx cuts a search short.
func (s *Service) Answer(ctx context.Context, req Request) Answer {
	l, err := s.load(req.Params)
	if err != nil {
		answer := AnswerOf(nil, err)
		if failed, ok := errors.AsType[*interp.LoadError](err); ok {
			answer.Files = failed.Files
		}
		return answer
	}
	answer := s.answer(ctx, l, req)
	answer.Files, answer.Warnings = l.game.Files(), slices.Concat(l.game.Warnings(), l.warnings, answer.Warnings)
	return answer
}

// load is the one place where a page's game is loaded.
func (s *Service) load(params map[string]string) (*loaded, error) {
	key := fmt.Sprintf("%q", params)
	s.mu.Lock()
	load := s.settings[key]
	if load == nil {
		if len(s.settings)%mostSettings == 0 {
			s.settings = map[string]func() (*loaded, error){}
		}
		config := s.config
		config.Params = params
		load = sync.OnceValues(func() (*loaded, error) {
			game, err := s.loadScript(config)
			if err != nil {
				return nil, err
			}
			l := &loaded{game: game, start: game.Start().Position(), habits: sync.OnceValue(func() habits { return habitsOf(game) })}
			l.weights, err = s.weights.For(game)
			if misfit, ok := errors.AsType[*dsl.Error](err); ok && s.weights.Names(game.Name()) {
				l.warnings = []*dsl.Error{{File: game.File(), Message: "warning: the computer plays untrained: " + misfit.Message}}
			}
			return l, nil
		})
		s.settings[key] = load
	}
	s.mu.Unlock()
	return load()
}

// loadScript does not let a shipped game stand in for a file of its name that has gone.
func (s *Service) loadScript(config interp.Config) (*interp.Game, error) {
	game, err := interp.Load(s.script, config)
	if err == nil && game.Script().Shipped && path.Ext(s.script) == ".star" {
		return nil, &interp.LoadError{Files: []string{s.script}, Err: &dsl.Error{
			File: s.script, Message: "the script is no longer there", Hint: "give it its name back, or choose it by its new one among all the games",
		}}
	}
	return game, err
}

func (s *Service) answer(ctx context.Context, l *loaded, req Request) Answer {
	switch req.Question {
	case Summary:
		about, _, _ := strings.Cut(l.game.Rules(), "\n\n")
		return AnswerOf(map[string]string{"title": l.game.Title(), "about": about, "svg": l.cover().BoardSVG()}, nil)
	case Restore:
		return AnswerOf(restore(l.game, req.File, req.Data))
	case Import:
		return AnswerOf(s.importRecord(req.Upload))
	case Save, Golden, Review:
		req.Steps = nil // these are of whole turns
	}
	var refusal, err error
	if req.Game, err = req.Whole(); err != nil {
		return AnswerOf(nil, err)
	}
	if l.game.HasSecrets() {
		req.Edit = nil // it would show them
	}
	if req.Edit != nil {
		req.Game, refusal = l.edit(req.Start, *req.Edit)
	}
	if _, err := dsl.ParsePosition(req.Start); req.Start != "" && err != nil {
		if state, err := l.game.SetUp(req.Start); err == nil { // it is in the game's own notation
			req.Start = state.Position()
		}
	}
	if req.Start == l.start {
		req.Start = "" // as a saved game has it; the page should follow a script whose start is edited
	}
	r, err := l.replay(req)
	if err == nil && req.Edit == nil { // a position that is half set up may have a fault
		err = r.State().Err()
	}
	if err != nil {
		return AnswerOf(nil, err)
	}
	defer l.keep(req.Start, r)
	var answer Answer
	switch req.Question {
	case View:
		answer = r.answerView(req, cmp.Or(refusal, r.State().Err()))
	case Think:
		answer = AnswerOf(s.think(ctx, r, req))
	case Review:
		answer = AnswerOf(s.review(ctx, r, l.weights))
	case Save:
		if req.Table != nil && l.game.HasSecrets() {
			answer = AnswerOf(r.Transcript(r.viewer), nil)
		} else if req.Table == nil {
			answer = AnswerOf(r.saved(s.download(), req.Seats).String(), nil)
		}
	case Golden:
		answer = AnswerOf(r.Golden(s.download()))
	default:
		answer = AnswerOf(nil, fmt.Errorf("there is no question called %q", req.Question))
	}
	if answer.Problem == "" {
		answer.Kept = r.kept(req)
	}
	if req.Edit == nil { // only the page speaks of a position that is half set up
		answer.Warnings = r.State().Warnings()
	}
	return answer
}

// cover returns the picture for a gallery: the start, or with secrets what the first player sees once chance has dealt.
func (l *loaded) cover() *picture.Picture {
	state, rng := l.game.Start(), rand.New(rand.NewPCG(1, 0))
	for turns := 0; l.game.HasSecrets() && state.Player() == interp.Chance && turns < mostRolls; turns++ {
		if turn, err := state.RandomTurn(rng); err != nil || state.Play(turn) != nil {
			break
		}
	}
	return picture.OfView(session.New(state).View(l.game.Players()[0]))
}

// download returns where the files that a page gets are taken to be: in the current folder, if there is one.
func (s *Service) download() string {
	if s.config.FS != nil {
		return session.NoFile
	}
	return "download"
}
