package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"example.org/rules/cmd/internal/page"
	"example.org/rules/cmd/internal/session"
	"example.org/rules/interp"
	"example.org/rules/interp/picture"
	"example.org/rules/interp/search"
	"example.org/rules/rules"
)

func gamesWithSecrets(t *testing.T) []string {
	names := []string{projectPath(t, "testdata/language/secrets.star"), projectPath(t, "testdata/language/cards.star")}
	for _, entry := range rules.Catalog() {
		if entry.Family == "secrets" {
			names = append(names, entry.Name)
		}
	}
	return names
}

// allSentTo returns all that a viewer can get of a game: through the Go API, in the host's page, as a guest, and from bots.
func allSentTo(t *testing.T, viewer string, state *interp.State, service *page.Service, probes []string) (sent []string) {
	view, err := state.View(viewer)
	check(t, err)
	turns, _ := view.Turns()
	sent = []string{view.Position(), fmt.Sprint(view.History(), turns, view.Announcements()), picture.OfView(view).SVG(), session.New(state).Transcript(viewer)}
	kept := &page.Kept{Turns: turnTexts(state)}
	ask := func(req page.Request) {
		req.Game = page.Game{Turns: kept.Turns, At: req.At}
		guest, host := req, req
		guest.Table = &page.Table{Seat: viewer}
		host.Held, host.Kept, host.As = "name", kept, viewer
		answer := service.Answer(t.Context(), guest)
		if answer.Problem != "" {
			t.Fatal(answer.Problem)
		}
		if sent = append(sent, string(answer.JSON())); req.Question == page.View && len(state.Game().Players()) > 1 {
			sent = append(sent, string(service.Answer(t.Context(), host).JSON()))
		}
	}
	last := page.Game{At: len(kept.Turns)}
	ask(page.Request{Question: page.View, Game: last})
	ask(page.Request{Question: page.View, Game: page.Game{At: last.At / 2}})
	ask(page.Request{Question: page.Save, Game: last})
	for _, probe := range probes {
		if _, err := view.Parse(probe); err != nil { // a legal one would be played, and may show something new
			sent = append(sent, err.Error())
			ask(page.Request{Question: page.View, Game: last, Action: page.Action{Play: probe}})
		}
	}
	if view.Chooses() {
		for _, level := range search.Levels() {
			bot, err := search.New(level, search.Options{Nodes: 40, Seed: 7})
			check(t, err)
			turn, err := bot.Turn(t.Context(), state)
			check(t, err)
			sent = append(sent, turn)
		}
	}
	return sent
}

// probesFor returns turns to type: some of the game's own, and moves between any points.
func probesFor(state *interp.State, rng *rand.Rand) (probes []string) {
	points, history := state.Game().Points(), state.History()
	for range 3 {
		from, to := points[rng.IntN(len(points))], points[rng.IntN(len(points))]
		probes = append(probes, from+"-"+to, history[rng.IntN(len(history))].Text)
	}
	return probes
}

func TestNothingSentDependsOnWhatIsHidden(t *testing.T) {
	positions := 1
	if deep() {
		positions = 12
	}
	for _, name := range gamesWithSecrets(t) {
		t.Run(name[strings.LastIndex(name, "/")+1:], func(t *testing.T) {
			game, err := interp.Load(name, interp.Config{})
			check(t, err)
			service, rng, twins := page.NewService(name, interp.Config{}), rand.New(rand.NewPCG(1, 2)), 0
			for tries := 0; twins < positions && tries < 40*positions; tries++ {
				state := game.Start()
				for range 2 + rng.IntN(30) {
					if turn, err := state.RandomTurn(rng); err == nil {
						check(t, state.Play(turn))
					}
				}
				if state.Result().Over {
					state.Undo()
				}
				viewers := append(game.Players(), interp.Onlooker)
				viewer := viewers[rng.IntN(len(viewers))]
				if twins%3 == 0 && state.Player() != interp.Chance {
					viewer = state.Player()
				}
				view, _ := state.View(viewer)
				twin, err := search.Sample(t.Context(), view, rng.Uint64())
				if errors.Is(err, search.ErrNoSample) {
					continue
				}
				if check(t, err); twin.Position() == state.Position() {
					continue
				}
				twins++
				probes := probesFor(state, rng)
				ours, theirs := allSentTo(t, viewer, state, service, probes), allSentTo(t, viewer, twin, service, probes)
				for i := range min(len(ours), len(theirs)) {
					if ours[i] != theirs[i] || len(ours) != len(theirs) {
						t.Fatalf("%q can tell\n%v\nfrom\n%v\nby\n%.3000s\nand\n%.3000s", viewer, turnTexts(state), turnTexts(twin), ours[i], theirs[i])
					}
				}
			}
			if twins < positions {
				t.Errorf("only %d games were found that differ in a secret alone", twins)
			}
		})
	}
}

func TestASeatIsSentOnlyItsView(t *testing.T) {
	s := startSite(t, nil, "--share")
	_, guests := s.share("liars_dice", fields{"params": fields{"dice": "1"}, "turns": []string{"roll=2", "roll=5"}})
	first, second, watcher := guests["first"], guests["second"], guests[""]
	for who, want := range map[*guest]string{first: "roll=2 roll=?", second: "roll=? roll=5", watcher: "roll=? roll=?"} {
		if got := who.do(fields{"as": interp.Referee}); got != want {
			t.Errorf("a guest reads %q, want %q", got, want)
		}
	}
	_, text := second.site.get("/api/table/" + second.secret + "/save")
	if wantText(t, "the download", text, `1. chance: roll=?\n2. chance: roll=5`); strings.Contains(text, "roll=2") {
		t.Errorf("the download has the other's die: %s", text)
	}

	first.do(fields{"decide": "bid=2"})
	if answer, _ := first.send(fields{"steps": []string{}}); !slices.Equal(answer.Value.Steps, []string{"bid=2"}) {
		t.Errorf("a guest has taken back a step: %+v", answer.Value)
	}
	if answer, _ := second.send(fields{"steps": []string{"bid=1"}}); len(answer.Value.Steps)+len(answer.Value.Decisions) > 0 {
		t.Errorf("a guest has seen into another's turn: %+v", answer.Value)
	}
	first.do(fields{"decide": "face=1"})
	second.do(fields{"decide": "liar"})
	_, text = second.site.get("/api/table/" + second.secret + "/save")
	wantText(t, "the download at the end", text, `play roll=2\nplay roll=5`)
	wantText(t, "the turns at the end", second.do(fields{"as": interp.Referee}), "roll=2 roll=5")
}

func TestTheServerHoldsAGameWithSecrets(t *testing.T) {
	s, name := startSite(t, nil), strings.Repeat("ab", 16)
	held := func(more fields) fields {
		more["held"], more["latest"], more["seats"] = name, more["begin"] == nil, fields{"second": "random"}
		return more
	}
	turns := func(more fields) string {
		answer := askSite[siteView](s, "games/kuhn_poker/view", held(more))
		return answer.Problem + answer.Value.Refusal + fmt.Sprint(answer.Value.Turns)
	}
	wantText(t, "an unknown game", turns(fields{}), "no longer held")
	wantText(t, "a new game", turns(gameAfter("deal=js,deal=ks", fields{"begin": true})), "[{deal=js,deal=?}]")
	s.stop()
	s.start("--port=0")
	wantText(t, "after a restart", turns(fields{"play": "check"}), "[{deal=js,deal=?} {check}]")
	wantText(t, "a turn for the computer", turns(fields{"play": "bet"}), "it is second's turn")
	wantText(t, "a hint for the computer", askSite[any](s, "games/kuhn_poker/think", held(fields{"level": "easy"})).Problem, "only the player to move")
	if turn := askSite[struct{ Turn string }](s, "games/kuhn_poker/think", held(fields{"level": "easy", "auto": true})); turn.Problem+turn.Value.Turn != "" {
		t.Errorf("the computer's turn is told: %+v", turn)
	}
	if saved := askSite[string](s, "games/kuhn_poker/save", held(fields{})).Value; !strings.Contains(saved, "deal=js,deal=ks") || strings.Count(saved, "play ") != 3 {
		t.Errorf("the host's save is\n%s", saved)
	}
}

func TestPassingTheDeviceInATerminal(t *testing.T) {
	s := newScreen(t)
	s.press(`Pass the device to spades.*>$`, "rules play goofspiel -p cards=3", "Enter")
	s.press(`spades>$`, "Enter")
	s.press(`spades: bid=2s.*clear the screen for hearts>$`, "bid=2s", "Enter")
	s.press(`^Pass the device to hearts.*>$`, "Enter")
	s.press(`spades: bid=\?.*hearts>$`, "Enter")
	s.press(`hearts> z$`, "Up", "z")
	if text := s.tmux("capture-pane", "-p", "-S", "-"); strings.Contains(text, "bid=2s") {
		t.Errorf("the bid can still be read:\n%s", text)
	}
}

func TestPageOfAGameWithSecrets(t *testing.T) {
	if !deep() {
		t.Skip("slow: set RULES_DEEP=1")
	}
	chromium, s := startBrowser(t), startSite(t, nil, "--share")
	t.Run("two people at one screen", func(t *testing.T) {
		p := openTab(t, chromium, s.url+"/play/kuhn_poker#turns="+url.QueryEscape("deal=js,deal=ks"))
		p.shows("#status", "Pass the device to First")
		p.equal("the cards", p.pieceOn("b1")+p.pieceOn("b3"), "cardcard")
		p.press("I am First")
		p.equal("the cards", p.pieceOn("b1")+p.pieceOn("b3"), "jscard")
		p.press("Bet")
		p.press("Hide it for Second")
		p.press("I am Second")
		p.equal("the cards", p.pieceOn("b1")+p.pieceOn("b3"), "cardks")
		address := evaluateIn[string](p, "location.href")
		if strings.Contains(address, "deal") || strings.Contains(address, "bet") {
			t.Errorf("the address is %s", address)
		}
		p.visit(address)
		p.press("I am Second")
		p.press("Fold")
		p.equal("the turns", p.turns(), "deal=?,deal=ks bet fold")
		file, _ := p.download()
		p.press("New game")
		p.open(file)
		p.shows("#status", "First won!")
		p.press("Show everything")
		p.equal("the turns", p.turns(), "deal=js,deal=ks bet fold")
	})
	t.Run("a trick against the computer", func(t *testing.T) {
		playATrick(openTab(t, chromium, s.url+"/play/whist#seat.east=easy&seat.south=easy&seat.west=easy"))
	})
	t.Run("a guest", func(t *testing.T) {
		invited, _ := s.share("dark_chess", fields{"seats": fields{"black": "random"}})
		p := openTab(t, chromium, invited.Prefix+invited.Seats[0].Secret, chromedp.WithNewBrowserContext())
		p.equal("the far king", p.pieceOn("e8"), "out of sight")
		p.touch("a2", "a3")
		p.shows("#turns", "?")
	})
}

// playATrick is for north in a new game of whist, with the computer in the other seats.
func playATrick(p *tab) {
	p.press("Deal")
	p.shows("#advice", "Choose a card")
	card := p.pieceOn("d10")
	p.touch("d10")
	p.until(`document.querySelectorAll("#turns li").length >= 10`)
	wantText(p, "the turns", p.turns(), " deal=? deal=? deal=? play="+card)
}

func hardAgainstRandom(t testing.TB, name string, nodes uint64, games int) *search.Tally {
	game, err := interp.Load(name, interp.Config{})
	check(t, err)
	series := search.Series{Options: search.Options{Nodes: nodes, Seed: 1}, Start: game.Start(), Rotate: true, Games: games, MaxTurns: 1000}
	for range len(game.Players()) / 2 {
		series.Levels = append(series.Levels, "hard", "random")
	}
	tally, err := series.Run(context.Background())
	check(t, err)
	return tally
}

func TestHardBeatsRandomWithSecrets(t *testing.T) {
	if !deep() {
		t.Skip("slow: set RULES_DEEP=1")
	}
	for name, games := range map[string]int{
		"kuhn_poker": 2000, "leduc_poker": 2000, "liars_dice": 6, "goofspiel": 20, "sea_battle": 6, "dark_chess": 6, "hidden_army": 6, "whist": 30,
	} {
		tally := hardAgainstRandom(t, name, 500, games)
		// The lead must be two standard deviations: in chips for poker, and else in wins.
		won, lost := tally.Players[0].BotWins, tally.Players[1].BotWins
		lead, variance := float64(won-lost), float64(won+lost)
		if strings.HasSuffix(name, "poker") {
			lead, variance = float64(tally.Scores[0].Sum)/1000, float64(tally.Scores[0].Squares)/1000
		}
		t.Logf("in %s, hard wins %d games and loses %d, and leads by %.0f", name, won, lost, lead)
		if lead <= 0 || lead*lead < 4*variance {
			t.Errorf("in %s, that is no clear lead", name)
		}
	}
}
