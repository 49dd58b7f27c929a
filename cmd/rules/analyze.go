package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.org/rules/cmd/internal/study"
	"example.org/rules/cmd/internal/trained"
	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/search"
)

func init() { register(groupStudy, newAnalyzeCommand) }

const (
	studyNodes  = 5000 // the budget of hard in a study that gives none, so that a seed always repeats it
	judgedGames = 50
)

type analyzeFlags struct {
	*seriesFlags
	report *reportFlags
	vary   []string
	shard  string
	ladder string
}

func newAnalyzeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "analyze GAME",
		Short: "Report on a game's balance, from the computer playing itself",
		Long: `Let the computer play itself, and report who wins, how long and how wide the games are, which
endings decide them, and which rules never fired. Ctrl-C reports the finished games.

Weak and strong players may disagree about a game. --ladder plays it at several levels, warns if the
verdict turns, and shows how much skill matters.

With --seed and without --think, the result is the same for any number of threads or shards.`,
		Example: `  rules analyze fox_geese --vary geese --vary backward
  rules analyze connect_four --ladder --random-turns 1
  rules analyze morris --level hard --nodes 2000 --html --output morris.html
  rules analyze seega --games 1000 --seed 1 --shard 3/10 --output part3.json`,
	}
	f := &analyzeFlags{seriesFlags: addSeriesFlags(cmd, 100), report: addReportFlags(cmd)}
	cmd.Flags().StringArrayVar(&f.vary, "vary", nil, "compare all values of a parameter, or those listed: `NAME[=VALUE,...]`; may repeat")
	cmd.Flags().StringVar(&f.shard, "shard", "", "play part `I/N` of the games, and write a shard for \"rules merge\"")
	cmd.Flags().StringVar(&f.ladder, "ladder", "", "compare these `LEVELS`, and match each against the one below")
	cmd.Flags().Lookup("ladder").NoOptDefVal = study.UsualLadder
	cmd.MarkFlagsMutuallyExclusive("ladder", "level")
	cmd.MarkFlagsMutuallyExclusive("ladder", "bot")
	cmd.MarkFlagsMutuallyExclusive("shard", "csv")
	cmd.MarkFlagsMutuallyExclusive("shard", "html")
	completeFlag(cmd, "vary", completeVary)
	cmd.Args = func(cmd *cobra.Command, args []string) error { return wantArgs("GAME")(cmd, f.takeValues(args)) }
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return f.run(cmd, f.takeValues(args)[0]) }
	return cmd
}

// takeValues reads "--ladder easy,hard" as people mean it, and returns the other arguments.
func (f *analyzeFlags) takeValues(args []string) []string {
	args = f.report.takeFile(args)
	at := slices.IndexFunc(args, func(arg string) bool {
		first, _, _ := strings.Cut(strings.ToLower(arg), ",")
		return slices.Contains(search.Levels(), first)
	})
	if at < 0 || len(args) < 2 || f.ladder != study.UsualLadder && f.ladder != args[at] {
		return args
	}
	f.ladder = args[at]
	return slices.Delete(slices.Clone(args), at, at+1)
}

func (f *analyzeFlags) run(cmd *cobra.Command, name string) error {
	s := &study.Study{Shard: 1, Shards: 1}
	if f.shard != "" {
		if err := f.parseShard(cmd, s); err != nil {
			return err
		}
	}
	var weights trained.Set
	starts, err := f.plan(name, &s.Plan)
	if err == nil {
		weights, err = f.planWeights(&s.Plan, starts)
	}
	if err == nil {
		err = f.report.checkOutput(scriptsOf(starts)...)
	}
	if err != nil {
		return err
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	count := countGames()
	stopped := s.Run(ctx, starts, weights, *f.threads, count)
	if stopped != nil && !errors.Is(stopped, context.Canceled) {
		return stopped
	}
	if f.shard != "" {
		return cmp.Or(f.report.write(cmd, s.Progress(), func() error { return printJSON(cmd, s.ShardFile()) }), stopped)
	}
	return cmp.Or(f.report.print(cmd, s.Report()), stopped)
}

// scriptsOf returns the files that were read for any variant.
func scriptsOf(starts []*interp.State) (files []string) {
	for _, start := range starts {
		files = append(files, start.Game().Files()...)
	}
	return files
}

func (f *analyzeFlags) parseShard(cmd *cobra.Command, s *study.Study) error {
	first, second, _ := strings.Cut(f.shard, "/")
	s.Shard, _ = strconv.Atoi(first) // 0 is refused below
	s.Shards, _ = strconv.Atoi(second)
	if s.Shard < 1 || s.Shard > s.Shards || s.Shards > study.MostShards {
		return usagef("--shard %s: write I/N, with I from 1 to N and N up to %d, such as 2/8", f.shard, study.MostShards)
	}
	if !cmd.Flags().Changed("seed") {
		return usagef("--shard needs --seed, the same for all shards")
	}
	return nil
}

// plan fills in the plan, and returns the start of each variant.
func (f *analyzeFlags) plan(name string, plan *study.Plan) ([]*interp.State, error) {
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	config, err := f.game.config()
	if err != nil {
		return nil, err
	}
	game, err := interp.Load(name, config)
	if err != nil {
		return nil, err
	}
	build := buildInfo()
	*plan = study.Plan{
		Game: game.Name(), Title: game.Title(), Script: game.Fingerprint(), Program: cmp.Or(build.Revision, build.Version),
		Params: map[string]string{}, Position: f.position.position,
		After: []string{}, Level: f.level, Nodes: options.Nodes, Think: options.Think, Seed: options.Seed,
		Games: f.games, MaxTurns: f.maxTurns, RandomTurns: f.randomTurns,
	}
	if plan.Vary, err = study.ParseAxes(f.vary, game.Params()); err != nil {
		return nil, usageError{err}
	}
	for _, axis := range plan.Vary {
		if _, set := config.Params[axis.Name]; set {
			return nil, usagef("%s is both set with -p and varied", axis.Name)
		}
	}
	for _, p := range game.Params() {
		if p.Value != p.Default {
			plan.Params[p.Name] = fmt.Sprint(p.Value)
		}
	}
	starts, players, err := f.loadVariants(name, config, plan.Vary)
	if err != nil {
		return nil, err
	}
	// A plan is canonical, so that its shards fit together however each was typed.
	first := starts[0].Clone()
	for _, turn := range first.History() {
		plan.After = append(plan.After, turn.Text)
		first.Undo()
	}
	if _, err := dsl.ParsePosition(plan.Position); plan.Position != "" && err != nil {
		plan.Position = first.Position()
	}
	return starts, f.planStrength(plan, players)
}

func (f *analyzeFlags) planStrength(plan *study.Plan, players []string) (err error) {
	if plan.Bots, err = parseBots(f.bots, players); err != nil {
		return err
	}
	if f.ladder != "" {
		if plan.Ladder, err = study.ParseLadder(f.ladder); err != nil {
			return usageError{err}
		}
		plan.Level = plan.Ladder[len(plan.Ladder)-1]
	}
	levels := slices.AppendSeq([]string{plan.Level}, maps.Values(plan.Bots))
	if plan.Nodes == 0 && plan.Think == 0 && slices.Contains(levels, "hard") {
		plan.Nodes = studyNodes
	}
	// Beside weaker players, the judge would take most of the time.
	if plan.Ladder != nil || slices.Contains(levels, "hard") || slices.Contains(levels, "medium") {
		plan.Judged = min(judgedGames, plan.Games)
	}
	return nil
}

// planWeights wants weights for every variant or for none, since a study compares them at one strength.
func (f *analyzeFlags) planWeights(plan *study.Plan, starts []*interp.State) (trained.Set, error) {
	set, err := f.weights.read()
	if err != nil || set == nil {
		return nil, err
	}
	for i, start := range starts {
		weights, err := set.For(start.Game())
		if err != nil {
			return nil, study.InVariant(err, study.Variants(plan.Vary)[i])
		}
		plan.Weights = append(plan.Weights, weights.Info().Checksum)
	}
	f.weights.warnUnless(slices.AppendSeq([]string{plan.Level}, maps.Values(plan.Bots)), "add --level hard, or --ladder")
	return set, nil
}

func (f *analyzeFlags) loadVariants(name string, config interp.Config, axes []study.Axis) (starts []*interp.State, players []string, err error) {
	for _, variant := range study.Variants(axes) {
		maps.Copy(config.Params, variant)
		game, err := interp.Load(name, config)
		if err != nil {
			return nil, nil, study.InVariant(err, variant)
		}
		start, err := f.position.state(game)
		if err != nil {
			return nil, nil, study.InVariant(err, variant)
		}
		starts = append(starts, start)
		for _, player := range game.Players() {
			if !slices.Contains(players, player) {
				players = append(players, player)
			}
		}
	}
	return starts, players, nil
}

func completeVary(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	if game := gameToComplete(cmd, args); game != nil {
		for _, param := range game.Params() {
			names = append(names, param.Name)
		}
	}
	return startingWith(typed, names), cobra.ShellCompDirectiveNoFileComp
}
