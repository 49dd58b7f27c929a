package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.org/rules/cmd/internal/atomicfile"
	"example.org/rules/cmd/rules/internal/export"
	"example.org/rules/cmd/rules/internal/web"
	"example.org/rules/dsl"
	"example.org/rules/interp"
)

func init() { register(groupAuthor, newExportCommand) }

func newExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export GAME|FOLDER ...",
		Short: "Write a game as one page that plays anywhere, with no server",
		Long: `Export writes the page of "rules serve" as one file, with the script and this engine in it.
It plays offline, from a disk or from any static host. With -p it opens on that variant.

A folder of scripts, or several games, become a small site with a gallery.

Unless the program came in a release archive, its first export builds the engine, which needs Go.`,
		Example: `  rules export my_game.star --output my_game.html
  rules export fox_geese -p geese=17
  rules export my_games/ morris --output site/`,
		Args: func(cmd *cobra.Command, args []string) error {
			return wantArgs("GAME")(cmd, args[:min(len(args), 1)])
		},
	}
	flags, weights := addGameFlags(cmd), addWeights(cmd)
	cmd.ValidArgsFunction = completeGame
	output := cmd.Flags().String("output", "", "write to `FILE`, or for a site into this folder (default NAME.html, or site/)")
	source := cmd.Flags().String("source", "", "build the engine from the source in `FOLDER`, if export cannot find it")
	completeFlag(cmd, "source", cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		config, err := flags.config()
		if err != nil {
			return err
		}
		several := len(args) > 1 || isFolderOfGames(args[0])
		switch {
		case several && len(config.Params) > 0:
			return usagef("-p is for one game; in a site, a variant is a script of its own: rules new NAME --from GAME")
		case several && strings.EqualFold(filepath.Ext(*output), ".html"):
			return usagef("one page holds one game; for a site, give --output a folder, such as site/")
		}
		games, err := loadAll(args, config)
		if err != nil {
			return err
		}
		to := destination{path: *output, named: *output != ""}
		if to.site = several || isFolder(*output) || strings.HasSuffix(filepath.ToSlash(*output), "/"); to.site {
			to.path = cmp.Or(to.path, "site")
		} else {
			to.path = cmp.Or(to.path, games[0].Name()+".html")
			if err := atomicfile.Check(to.path, append(games[0].Files(), weights.paths...)...); err != nil {
				return err
			}
		}
		var scripts []string
		for _, game := range games {
			scripts = append(scripts, game.Script().Path)
		}
		set, err := weights.forPages(scripts, config)
		if err != nil {
			return err
		}
		gathered, err := export.Gather(games, config, set)
		if err != nil {
			return err
		}
		return to.export(cmd, gathered, *source)
	}
	return cmd
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// isFolderOfGames lets a game go before a folder of its name, such as one for its pictures or its site.
func isFolderOfGames(name string) bool {
	_, err := interp.Resolve(name, interp.Lookup{})
	return isFolder(name) && (err != nil || strings.HasSuffix(filepath.ToSlash(name), "/"))
}

// loadAll loads games, and those in folders. There it passes over the scripts that only hold definitions.
func loadAll(names []string, config interp.Config) (games []*interp.Game, err error) {
	for _, name := range names {
		scripts, found, inFolder := []string{name}, len(games), isFolderOfGames(name)
		if inFolder {
			scripts = web.ScriptsIn(name)
		}
		for _, script := range scripts {
			game, err := interp.Load(script, config)
			if fault, ok := errors.AsType[*dsl.Error](err); ok && inFolder && strings.HasSuffix(fault.Message, "declares no game") {
				continue
			} else if err != nil {
				return nil, err
			}
			games = append(games, game)
		}
		if len(games) == found {
			return nil, &dsl.Error{File: name, Message: "there is no game in this folder", Hint: "name the folder that has the .star files"}
		}
	}
	return games, nil
}

// A destination is the file of a page, or the folder of a site.
type destination struct {
	path        string
	site, named bool
}

func (d destination) export(cmd *cobra.Command, games *export.Games, source string) error {
	ctx, stop := interruptible(cmd)
	defer stop()
	building := func() { statusLine.Set("building the page's engine, which only the first export does") }
	engine, err := export.Engine(ctx, export.EngineOptions{Source: source, Building: building, Warn: warnOnce})
	if err != nil {
		return err
	}
	if d.site {
		site, err := games.Site(ctx, engine, gameConfig(cmd))
		if err != nil {
			return err
		}
		return d.writeSite(cmd, site)
	}
	text, err := games.Page(engine)
	if !d.named {
		err = cmp.Or(err, checkReplaceable(d.path))
	}
	if err == nil {
		err = atomicfile.Update(d.path, func([]byte) ([]byte, error) { return text, nil })
	}
	if err == nil && atomicfile.IsRegular(d.path) && !atomicfile.Same(d.path, "/dev/stdout") {
		fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s (%.1f MB). It plays in a browser, with no network.\n", dsl.Printable(d.path), float64(len(text))/1e6)
	}
	return err
}

// checkReplaceable guards a file that the user has not named.
func checkReplaceable(path string) error {
	if old, _ := atomicfile.Contents(path); len(old) > 0 && !export.Wrote(old) {
		return &dsl.Error{File: path, Message: "this is not an earlier export, and is left alone", Hint: "move it away, or choose another place with --output"}
	}
	return atomicfile.Check(path)
}

func (d destination) writeSite(cmd *cobra.Command, site map[string][]byte) error {
	if err := os.MkdirAll(d.path, 0o777); err != nil {
		return &dsl.Error{File: d.path, Message: "cannot make this folder: " + cmp.Or(errors.Unwrap(err), err).Error(), Hint: "choose another with --output"}
	}
	names := slices.Sorted(maps.Keys(site))
	for _, name := range names {
		if err := checkReplaceable(filepath.Join(d.path, name)); err != nil {
			return err
		}
	}
	for _, name := range names {
		if err := atomicfile.Update(filepath.Join(d.path, name), func([]byte) ([]byte, error) { return site[name], nil }); err != nil {
			return err
		}
	}
	entries, _ := os.ReadDir(d.path) // it has just been written to
	for _, entry := range entries {
		if path := filepath.Join(d.path, entry.Name()); site[entry.Name()] == nil && filepath.Ext(path) == ".html" {
			if old, _ := atomicfile.Contents(path); export.Wrote(old) {
				warnOnce(&dsl.Error{File: path, Message: "warning: this is left from an earlier export, and is not in the gallery", Hint: "delete it, or export its game too"})
			}
		}
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Wrote a site. Open %s, or put the whole folder on any static host.\n", dsl.Printable(filepath.Join(d.path, export.GalleryFile)))
	return nil
}
