package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"example.org/rules/interp"
	"example.org/rules/rules"
)

func TestTheCatalogHasEveryGameOnce(t *testing.T) {
	families := strings.Fields("hunts tafl mills rows draughts chess mancala races connection territory stacks battles secrets puzzles")
	var names []string
	for i, entry := range rules.Catalog() {
		names = append(names, entry.Name)
		if !slices.Contains(families, entry.Family) || entry.Booklet != (i < 13) {
			t.Errorf("game %d is %+v", i+1, entry)
		}
	}
	if shipped := slices.Sorted(slices.Values(interp.Shipped())); !slices.Equal(slices.Sorted(slices.Values(names)), shipped) {
		t.Errorf("rules/catalog.txt has\n%v\nand the games are\n%v", slices.Sorted(slices.Values(names)), shipped)
	}
}

// The table of docs/games.md is made from the scripts and the catalog. RULES_UPDATE=1 rewrites it.
func TestTheManualListsEveryGame(t *testing.T) {
	const mark = "<!-- Generated from here on by: RULES_UPDATE=1 go test ./cmd/rules -run ListsEveryGame -->\n"
	games, err := listGames(rules.Catalog(), interp.Config{})
	check(t, err)
	var table strings.Builder
	for i, game := range games {
		if game.Title != game.entry.Title {
			t.Errorf("%s is called %q, and in the catalog %q", game.Name, game.Title, game.entry.Title)
		}
		if game.entry.Booklet {
			continue
		}
		if group := game.entry.Group(); group != games[i-1].entry.Group() {
			fmt.Fprintf(&table, "\n### %s\n\n| script | game | parameters | also checked against |\n|---|---|---|---|\n", group)
		}
		var params []string
		for _, p := range game.Params {
			params = append(params, fmt.Sprintf("`%s` %v", p.Name, p.Default))
		}
		fmt.Fprintf(&table, "| `%s` | %s | %s | %s |\n", game.Name, game.Title, strings.Join(params, "; "), game.Evidence)
	}
	path := projectPath(t, "docs/games.md")
	head, old, found := strings.Cut(textOf(t, path), mark)
	if found && os.Getenv("RULES_UPDATE") == "1" {
		writeFile(t, path, head+mark+table.String())
	} else if old != table.String() {
		t.Errorf("docs/games.md is stale: %s", mark)
	}
}
