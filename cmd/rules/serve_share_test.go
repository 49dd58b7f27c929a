package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"example.org/rules/interp"
)

type invitation struct {
	ID, File, Prefix string
	Seats            []struct{ Player, Secret string }
}

// A guest holds one link.
type guest struct {
	site     *site // as guests reach it
	secret   string
	revision string
}

type tableAnswer struct {
	Value   siteView
	Problem string
	Table   struct {
		Revision, Stamp string
		Wish            *struct{ By, Refused string }
	}
}

// share begins a shared game, and returns its guests by their players; the spectator is "".
func (s *site) share(game string, body fields) (invitation, map[string]*guest) {
	s.t.Helper()
	answer := askSite[invitation](s, "games/"+game+"/share", body)
	if answer.Problem != "" {
		s.t.Fatal(answer.Problem)
	}
	return answer.Value, s.guestsOf(answer.Value)
}

func (s *site) guestsOf(invited invitation) map[string]*guest {
	door, guests := &site{t: s.t, url: strings.TrimSuffix(invited.Prefix, "/table/"), client: s.client}, map[string]*guest{}
	for _, seat := range invited.Seats {
		guests[seat.Player] = &guest{site: door, secret: seat.Secret, revision: "0.0"}
	}
	return guests
}

// restart stops the server, and starts it again on the same ports.
func (s *site) restart(g *guest, args ...string) {
	s.stop()
	s.start(append(args, "--share", "--port", s.port(), "--listen", "127.0.0.1:"+g.site.port())...)
}

func (s *site) get(path string) (status int, body string) {
	s.t.Helper()
	response, err := s.client.Get(s.url + path)
	s.must(err)
	defer response.Body.Close() //nolint:errcheck // only read
	data, err := io.ReadAll(response.Body)
	s.must(err)
	return response.StatusCode, string(data)
}

// send asks as of the revision that the guest last saw, unless the body has one.
func (g *guest) send(body fields) (answer tableAnswer, err error) {
	if body["revision"] == nil {
		body["revision"] = g.revision
	}
	if err = g.site.post("table/"+g.secret+"/view", body, &answer); answer.Table.Revision != "" {
		g.revision = answer.Table.Revision
	}
	return answer, err
}

// do looks at the game, then acts, and returns the turns.
func (g *guest) do(body fields) string {
	g.site.t.Helper()
	_, err := g.send(fields{})
	g.site.must(err)
	answer, err := g.send(body)
	g.site.must(err)
	var turns []string
	for _, turn := range answer.Value.Turns {
		turns = append(turns, turn.Text)
	}
	return answer.Problem + strings.Join(turns, " ")
}

func TestSharedGame(t *testing.T) {
	s := startSite(t, rowFiles(), "--share")
	invited, guests := s.share("rows.star", fields{})
	for i, step := range []struct {
		who  string
		body fields
		want string
	}{
		{"black", fields{"play": "@a1"}, ""},
		{"", fields{"decide": "@a1"}, ""},
		{"black", fields{"resign": "white"}, ""},
		{"white", fields{"play": "@a1", "params": fields{"size": "9"}, "turns": []string{"@d4"}, "edit": fields{"tool": "clear"}}, "@a1"},
		{"white", fields{"play": "@b1"}, "@a1"},
		{"black", fields{"attempt": fields{"target": "e5"}}, "@a1"},
		{"black", fields{"decide": "@d4"}, "@a1 @d4"},
		{"white", fields{"play": "@b1", "revision": "0.0"}, "@a1 @d4"},
		{"white", fields{"play": "@b1", "at": 0}, "@a1 @d4"},

		{"black", fields{"takeBack": "ask"}, "@a1 @d4"},
		{"black", fields{"takeBack": "agree"}, "@a1 @d4"},
		{"", fields{"takeBack": "agree"}, "@a1 @d4"},
		{"white", fields{"takeBack": "refuse"}, "@a1 @d4"},
		{"white", fields{"takeBack": "agree"}, "@a1 @d4"},
		{"white", fields{"takeBack": "ask"}, "@a1 @d4"},
		{"restart", nil, ""},
		{"black", fields{"takeBack": "agree"}, ""},
		{"white", fields{"play": "@a1", "revision": "0.0"}, ""}, // the first turn, come late

		{"white", fields{"play": "@a2"}, "@a2"},
		{"restart", nil, ""},
		{"black", fields{"resign": "black"}, "@a2"},
		{"black", fields{"play": "@a3"}, "@a2"},
	} {
		if step.who == "restart" {
			s.restart(guests[""])
		} else if got := guests[step.who].do(step.body); got != step.want {
			t.Fatalf("step %d, %q sends %v: the turns are %q, want %q", i, step.who, step.body, got, step.want)
		}
	}
	output, err := s.rules("", "replay", strings.Replace(invited.File, "playing", "finished", 1))
	s.must(err)
	wantText(t, "the replay", output, "white wins")
}

func TestGuestsReachOnlyTheirGame(t *testing.T) {
	s := startSite(t, rowFiles(), "--share")
	s.stderr, _ = os.Create(filepath.Join(t.TempDir(), "stderr"))
	invited, guests := s.share("rows.star", fields{})
	white := guests["white"]
	s.restart(white)
	for _, path := range []string{
		"/", "/play/rows.star", "/rows.star", "/api/games", "/api/shared", "/api/games/rows.star/card", "/" + invited.File, "/assets/..%2fserver.go",
		"/table/" + white.secret[1:], "/api/table/" + strings.ToLower(white.secret) + "/save",
	} {
		if status, _ := white.site.get(path); status < 400 {
			t.Errorf("%s: status %d", path, status)
		}
	}
	if _, err := white.send(fields{"play": strings.Repeat("a", 1<<18)}); err == nil || !strings.Contains(err.Error(), "413") {
		t.Errorf("a huge request: %v", err)
	}
	_, saved := white.site.get("/api/table/" + white.secret + "/save")
	wantText(t, "the saved game", saved, `game ./rows.star size=4`)

	s.write("parts/length.star", "LENGTH = private_words\n")
	if got := white.do(fields{"play": "@a1"}); !strings.Contains(got, "script has a fault") || strings.Contains(got, "private") {
		t.Errorf("a guest is told %q", got)
	}
	told, err := os.ReadFile(s.stderr.Name())
	s.must(err)
	wantText(t, "what the author is told", string(told), "private_words")
	s.write("parts/length.star", rowLength)
	wantText(t, "the turns", white.do(fields{"play": "@a1"}), "@a1")
}

func TestTheComputerAndTheDiceAtASharedTable(t *testing.T) {
	s := startSite(t, nil, "--share")
	_, guests := s.share("ur", fields{"seats": fields{"black": "random"}})
	white := guests["white"]
	if guests["black"] != nil {
		t.Error("the computer's seat has a link")
	}
	if turns := white.do(fields{"play": "roll=4"}); turns != "" {
		t.Errorf("a guest has chosen the roll: %s", turns)
	}
	wantText(t, "the turns", white.do(fields{"roll": true}), "roll=")

	_, guests = s.share("tic_tac_toe", fields{"seats": fields{"crosses": "easy"}})
	answer, err := guests["noughts"].send(fields{})
	s.must(err)
	guests["noughts"].site.get("/api/table/" + guests["noughts"].secret + "/changes?since=" + answer.Table.Stamp)
	wantText(t, "the computer's turn", guests["noughts"].do(fields{}), "@")
}

func TestStoredSharedGamesOpen(t *testing.T) {
	files := map[string]string{}
	for from, to := range map[string]string{"version1.links": "links/a.json", "version1.shared": "playing/a.game"} {
		data, err := os.ReadFile(projectPath(t, "testdata/saved/"+from))
		check(t, err)
		files["shared-games/"+to] = string(data)
	}
	files["shared-games/links/newer.json"], files["shared-games/playing/newer.game"] = `{"version": 2}`, files["shared-games/playing/a.game"]
	s := startSite(t, files, "--share")
	var listed siteAnswer[[]invitation]
	_, body := s.get("/api/shared")
	if s.must(json.Unmarshal([]byte(body), &listed)); len(listed.Value) != 1 {
		t.Fatalf("the games are %s", body)
	}
	if got := s.guestsOf(listed.Value[0])["white"].do(fields{"takeBack": "agree"}); got != "@a1" {
		t.Errorf("after the wish is granted, the turns are %q", got)
	}
}

func TestPageOfASharedGame(t *testing.T) {
	if !deep() {
		t.Skip("slow: set RULES_DEEP=1")
	}
	chromium, s := startBrowser(t), startSite(t, rowFiles(), "--share")
	author := openTab(t, chromium, s.url+"/play/rows.star#p.size=3")
	author.press("Play with other people")
	author.press("Make links")
	author.shows("#invitations", "Spectators")
	var tabs []*tab
	links := strings.Fields(author.list("#invitations input", "e.value"))
	for _, link := range links {
		tabs = append(tabs, openTab(t, chromium, link, chromedp.WithNewBrowserContext()))
	}
	white, black, watcher := tabs[0], tabs[1], tabs[2]
	play := func(p *tab, point string) {
		p.shows("#status", "(you) to play")
		p.touch(point)
	}
	black.touch("c3")
	play(white, "a1")
	play(black, "c1")
	black.press("Take back")
	white.press("Agree")
	play(black, "b1")

	author.offline, white.offline, black.offline, watcher.offline = true, true, true, true
	white.shows("#status", "(you) to play")
	s.stop()
	white.shows("#problem", "The server does not answer")
	door, _, _ := strings.Cut(strings.TrimPrefix(links[0], "http://"), "/")
	s.start("--share", "--port", s.port(), "--listen", door)
	white.until(`document.querySelector("#problem").hidden`)
	play(white, "a2")
	play(black, "b2")
	play(white, "a3")
	for _, p := range tabs {
		p.shows("#status", "White won!")
		p.equal("the turns", p.turns(), "@a1 @b1 @a2 @b2 @a3")
	}
	author.visit(s.url)
	author.shows("#invitations", "White wins, after 5 turns. Kept in "+filepath.Join("shared-games", "finished"))
}

// A table plays a random shared game, and checks each answer against a game of its own.
type table struct {
	invitation
	guests map[string]*guest
	state  *interp.State
	rng    *rand.Rand
}

// move plays a turn, lets the other player look, and returns how long the answer took. If thorough, it sends the turn
// twice at once and compares all of the view; a benchmark leaves the processors to the server.
func (t *table) move(thorough bool) (took time.Duration, err error) {
	turn, err := t.state.RandomTurn(t.rng)
	if err != nil {
		return 0, err
	}
	mover, double := t.guests[t.state.Player()], sync.WaitGroup{}
	if again := *mover; thorough {
		double.Go(func() { _, _ = again.send(fields{"play": turn}) })
	}
	began := time.Now()
	err = mover.glance(fields{"play": turn})
	took = time.Since(began)
	double.Wait()
	err = cmp.Or(err, t.state.Play(turn))
	for player, g := range t.guests {
		if player == "" || err != nil {
			continue
		}
		if thorough {
			var answer tableAnswer
			if answer, err = g.send(fields{}); describeView(answer.Value) != describeState(t.state) {
				err = fmt.Errorf("%v %s\n got %s\nwant %s", err, answer.Problem, describeView(answer.Value), describeState(t.state))
			}
		} else if g != mover {
			err = g.glance(fields{})
		}
		if want := fmt.Sprint("0.", len(t.state.History())); err == nil && g.revision != want {
			err = fmt.Errorf("the revision is %s, want %s", g.revision, want)
		}
	}
	return took, err
}

// glance is send for one who reads only the revision.
func (g *guest) glance(body fields) error {
	body["revision"] = g.revision
	data, err := g.site.postRaw("table/"+g.secret+"/view", body)
	_, rest, _ := bytes.Cut(data, []byte(`"revision":"`))
	revision, _, _ := bytes.Cut(rest, []byte(`"`))
	g.revision = string(revision)
	return err
}

// playShared plays games at once, each with a turn every period, and then reads their files.
func playShared(t testing.TB, names []string, games, turns int, period time.Duration) (times []time.Duration) {
	s, tables := startSite(t, nil, "--share"), make([]*table, games)
	for i := range tables {
		game, err := interp.Load(names[i%len(names)], interp.Config{})
		s.must(err)
		tables[i] = &table{state: game.Start(), rng: rand.New(rand.NewPCG(2, uint64(i)))}
		tables[i].invitation, tables[i].guests = s.share(game.Name(), fields{})
	}
	var mu sync.Mutex
	var group sync.WaitGroup
	began := time.Now()
	for i, table := range tables {
		group.Go(func() {
			for n := 0; n < turns && !table.state.Result().Over; n++ {
				time.Sleep(time.Until(began.Add(period*time.Duration(n) + period*time.Duration(i)/time.Duration(games))))
				took, err := table.move(period == 0)
				if err != nil {
					t.Errorf("%s after %v: %v", table.ID, turnTexts(table.state), err)
					return
				}
				mu.Lock()
				times = append(times, took)
				mu.Unlock()
			}
		})
	}
	group.Wait()
	if b, ok := t.(*testing.B); ok {
		b.ReportMetric(float64(len(times))/time.Since(began).Seconds(), "turns/s")
	}
	s.restart(tables[0].guests[""])
	for _, table := range tables {
		if got, want := table.guests[""].do(fields{}), strings.Join(turnTexts(table.state), " "); got != want {
			t.Errorf("%s has %s after a restart, want %s", table.ID, got, want)
		}
	}
	return times
}

func TestManySharedGames(t *testing.T) { playShared(t, []string{"morris", "tic_tac_toe"}, 20, 10, 0) }

// BenchmarkShared times a turn while 100 shared games have five a second, each of which the other player fetches.
func BenchmarkShared(b *testing.B) {
	var times []time.Duration
	for b.Loop() {
		times = append(times, playShared(b, []string{"chess", "go", "hex", "international_draughts", "amazons"}, 100, 60, 200*time.Millisecond)...)
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
}
