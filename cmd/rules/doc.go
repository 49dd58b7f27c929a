package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/library"
	"example.org/rules/interp/picture"
)

func init() { register(groupAuthor, newDocCommand) }

func newDocCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doc [GAME | NAME | MODULE | TOPIC]",
		Short: "Explain a game, or a name in the script library",
		Long: `Doc prints a game's rules, board and parameters, and the parts that a variant can replace.
For a name in the library, it prints the signature, an example and the line that loads it.
For any other word it finds the entries and games that speak of it. With no argument it lists the library.

With --html it makes a game's rulebook: the rules, the set-up, a diagram for each kind of move,
and a board and pieces at playing size. Print it from a browser, at 100%.`,
		Example: `  rules doc morris
  rules doc fox_geese -p geese=17
  rules doc morris --html --output morris.html
  rules doc jump
  rules doc boards
  rules doc dice`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			return wantArgs("NAME")(cmd, args)
		},
	}
	flags, rulebook := addGameFlags(cmd), addRulebookFlags(cmd)
	cmd.ValidArgsFunction = completeTopic
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := rulebook.check(cmd, args); err != nil {
			return err
		} else if rulebook.html {
			return rulebook.write(cmd, flags, args[0])
		}
		modules, err := library.Modules()
		if err != nil {
			return err
		}
		text := library.Index(modules) + "\"rules doc NAME\" explains a name or a module, and \"rules list\" lists the games.\n"
		if len(args) == 1 {
			if text, err = describeTopic(flags, modules, args[0]); err != nil {
				return err
			}
		}
		_, err = fmt.Fprint(cmd.OutOrStdout(), text)
		return err
	}
	return cmd
}

// describeTopic prints both if a game and a library name are called alike.
func describeTopic(flags *gameFlags, modules []library.Module, topic string) (string, error) {
	entry := library.Describe(modules, topic)
	if entry != "" && strings.HasPrefix(topic, "@std/") {
		return entry, nil
	}
	game, err := flags.load(topic)
	if fault, ok := errors.AsType[*dsl.Error](err); ok && fault.File == "" { // there is no such script
		if entry == "" && !isPath(topic) {
			entry = searchTopic(modules, topic)
		}
		if entry != "" {
			return entry, nil
		}
		return "", unknownTopic(topic, fault, modules)
	}
	if err != nil {
		return "", err
	}
	text := describeGame(game)
	if entry != "" {
		text += "\nThe library has this name too:\n\n" + entry
	}
	return text, nil
}

func isPath(topic string) bool {
	return strings.ContainsAny(topic, `/\`) || strings.HasSuffix(topic, ".star")
}

func unknownTopic(topic string, noGame *dsl.Error, modules []library.Module) error {
	if isPath(topic) {
		return noGame
	}
	fault := &dsl.Error{
		Message: fmt.Sprintf("%q is neither a game nor a name in the library", topic),
		Hint:    `"rules doc" lists the library, and "rules list" the games`,
	}
	if near := dsl.Suggest(topic, slices.Concat(library.Topics(modules), interp.Shipped())); near != "" {
		fault.Hint = "did you mean " + near + "?"
	}
	return fault
}

func describeGame(game *interp.Game) string {
	var intro, details strings.Builder
	fmt.Fprintf(&intro, "%s\n\n", strings.TrimSpace(game.Title()+"\n\n"+game.Rules()))
	fmt.Fprintf(&details, "\nPlayers: %s\n", strings.Join(game.Players(), ", "))
	for _, n := range game.Notations() {
		fmt.Fprintf(&details, "Notation: %s\n", n)
	}
	if params := game.Params(); len(params) > 0 {
		details.WriteString("\nParameters, set with -p NAME=VALUE:\n")
		for _, p := range params {
			fmt.Fprintf(&details, "  %s=%v (%s", p.Name, p.Value, p.Allowed)
			if p.Value != p.Default {
				fmt.Fprintf(&details, "; by default %v", p.Default)
			}
			details.WriteString(")\n")
			if p.Doc != "" {
				fmt.Fprintf(&details, "      %s\n", strings.Join(strings.Fields(p.Doc), " "))
			}
		}
	}
	if parts := library.Parts(game); len(parts) > 0 {
		fmt.Fprintf(&details, "\nParts that a variant can replace:\n%s", library.Wrap(parts))
	}
	return dsl.Printable(intro.String()) + picture.Text(game.Start(), useColour()) + dsl.Printable(details.String())
}

func completeTopic(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	games, directive := completeGame(cmd, args, typed)
	modules, _ := library.Modules() // without them, games are still worth offering
	return append(games, startingWith(typed, library.Topics(modules))...), directive
}
