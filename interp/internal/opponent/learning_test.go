package opponent

import (
	"os"
	"slices"
	"testing"

	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/interptest"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/network"
)

func profileOf(t *testing.T, name string, settings ...string) *Profile {
	t.Helper()
	game := (*core.Game)(interptest.Load(t, name, settings...))
	return NewProfile(t.Context(), game.Kernel(), game.Program(), Budget{})
}

func (pr *Profile) named(name string) Method {
	return pr.allMethods()[slices.IndexFunc(pr.allMethods(), func(m Method) bool { return m.Name == name })]
}

func slow(t *testing.T) {
	t.Helper()
	if os.Getenv("RULES_DEEP") != "1" {
		t.Skip("it plays many games; set RULES_DEEP=1")
	}
}

const prizes = `
load("@std/boards.star", "grid")
load("@std/endings.star", "on_score")
load("@std/moves.star", "place")
game(players = ["one", "two", "three"], board = grid(6), turn = place(piece("man")),
     endings = [on_score(count(MINE & points("a1 b1 c1 d1 e1 a2 b2 c2 d2 e2 a3 b3")), when = not EMPTY, reason = "full")])
`

// Training is bounded by time, so this runs its steps for a number of games.
func TestSelfPlayTeachesANetwork(t *testing.T) {
	slow(t)
	three, err := interp.LoadSource("prizes.star", []byte(prizes), interp.Config{})
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		name    string
		profile *Profile
		games   int
		least   float64
	}{
		{"breakthrough", profileOf(t, "breakthrough", "size=6"), 3000, 0.75},
		{"dice", profileOf(t, "ur"), 800, 0.75},
		{"three players", NewProfile(t.Context(), (*core.Game)(three).Kernel(), (*core.Game)(three).Program(), Budget{}), 3000, 0.65},
	} {
		pr := test.profile
		net, err := network.New(pr.game, pr.sample(t.Context()), pr.worth, engine.NewRand(1).Below)
		if err != nil {
			t.Fatal(err)
		}
		buffer, player := newReplayBuffer(net, 1), pr.newSelfPlayer(1)
		before := weights{pr.initial, buffer.latest.Load()}
		for game := range test.games {
			examples := before.network.NewExamples()
			if err := player.play(t.Context(), weights{pr.initial, buffer.latest.Load()}, 0, examples); err != nil {
				t.Fatal(err)
			}
			buffer.add(examples, float64(game))
			buffer.train(t.Context(), 0, firstRate*float32(test.games-game)/float32(test.games))
		}
		d := pr.newDuel(pr.NewPlayer(pr.methods()[0], 1, 1), pr.NewPlayer(pr.methods()[0], 2, 1), 1)
		d.players[0].weights, d.players[1].weights = weights{pr.initial, buffer.latest.Load()}, before
		for d.limits = [2]Limits{{Nodes: 20}, {Nodes: 20}}; d.lead.n < 20; {
			d.step(t.Context())
		}
		score := 0.5 + d.lead.mean()
		if t.Logf("%s: %.3f", test.name, score); score < test.least {
			t.Errorf("%s: it scores %.2f against itself before training", test.name, score)
		}
	}
}

func TestTheTrialOverturnsAPoorHolder(t *testing.T) {
	slow(t)
	for _, test := range []struct{ name, from, want string }{
		{"turkish", byPlayouts, byAlphaBeta},
		{"hex", byAlphaBeta, byRAVE},
		{"go", byPlayouts, byCare},
	} {
		pr := profileOf(t, test.name)
		trial := pr.newTrial(pr.named(test.from))
		trial.run(&stopper{ctx: t.Context()}, weights{linear: pr.initial}, Limits{Nodes: 4100})
		if trial.holder.Name != test.want {
			t.Errorf("%s: from %s it came to %s, want %s", test.name, test.from, trial.holder.Name, test.want)
		}
	}
}

func TestLearningStaysWithinTheNodes(t *testing.T) {
	game, rng := (*core.Game)(interptest.Load(t, "morris")), engine.NewRand(1)
	bot := &Bot{Level: Hard, Rand: rng}
	if _, err := bot.Turn(t.Context(), game, game.Program().NewMachine(), Limits{Nodes: 500}, nil); err != nil {
		t.Fatal(err)
	}
	if learnt := bot.Knowledge.schooling.learner.evaluated; learnt == 0 || learnt > fullTraining/100 || bot.player.nodes > 300 {
		t.Errorf("it evaluated %d positions to learn, and searched %d nodes", learnt, bot.player.nodes)
	}
}

func TestCarefulPlayoutsKeepTheirEyes(t *testing.T) {
	pr := profileOf(t, "go")
	if first := pr.firstMethod(); first.Name != byCare {
		t.Fatalf("it begins with %s", first.Name)
	}
	tree := newRootParallel(pr, pr.named(byCare), 1, 1)[0]
	for range 20 {
		tree.careful.game = nil
		tree.playCarefully()
		s := tree.machine.State()
		stones := piecesLeft(pr.game, s)
		early := slices.ContainsFunc(tree.careful.game[:60], func(s step) bool { return pr.isPass(s.decision) })
		if !tree.machine.Over() || early || stones < 55 || stones > 79 {
			t.Fatalf("%d decisions left %d stones; an early pass: %v", len(tree.careful.game), stones, early)
		}
		tree.machine.SetUp(pr.game.NewState())
	}
}

func TestCarefulPlayoutsTakeAndSave(t *testing.T) {
	game := interptest.Load(t, "go")
	pr := profileOf(t, "go")
	for _, c := range []struct{ why, position, turn, want string }{
		{"the new stone has one liberty", "black@b1 turn:white", "@a1", "a2"},
		{"a stone can run", "black@e5 white@d5,f5 turn:white", "@e6", "e4"},
		{"a stone cannot run", "black@a1 white@b2,c1 turn:white", "@a2", ""},
		{"nothing is in danger", "black@e5 turn:white", "@e6", ""},
	} {
		state, err := game.SetUp(c.position)
		if err != nil || state.Play(c.turn) != nil {
			t.Fatal(c.why, err)
		}
		s, careful, got := (*core.State)(state), newRootParallel(pr, pr.named(byCare), 1, 1)[0].careful, ""
		careful.look(s.Words())
		if p := careful.answer(s.Played()[0].Decision); p != kernel.NoPoint {
			got = game.Points()[p]
		}
		if got != c.want {
			t.Errorf("%s, and the answer is %q", c.why, got)
		}
	}
}

func TestATreeIsKeptAlongTheGame(t *testing.T) {
	g, program := load(t, smallGames["one placement"])
	player := NewProfile(t.Context(), g, program, Budget{}).NewPlayer(Method{Reuse: true}, 1, 1)
	tree, m := player.searcher.(rootParallel)[0], program.NewMachine()
	search := func(nodes uint64) kernel.Decision {
		turn, err := player.Turn(t.Context(), m, nil, Budget{Nodes: nodes})
		if err != nil {
			t.Fatal(err)
		}
		return turn[0]
	}
	m.Apply(search(2000))
	m.Apply(m.Decisions(nil)[0])
	if search(1); tree.nodes[tree.root].visits < 5 {
		t.Errorf("the root has %d visits", tree.nodes[tree.root].visits)
	}
	m.Undo()
	m.Apply(m.Decisions(nil)[1])
	if search(1); tree.nodes[tree.root].visits > 1 {
		t.Errorf("in another line, the root has %d visits", tree.nodes[tree.root].visits)
	}
}
