package main

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/url"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.org/rules/cmd/rules/internal/web"
	"example.org/rules/dsl"
)

// shareFlags are --share, and those that go with it.
type shareFlags struct {
	on                  bool
	listen, url, folder string
}

func addShareFlags(cmd *cobra.Command) *shareFlags {
	s := &shareFlags{}
	cmd.Flags().BoolVar(&s.on, "share", false, "let other people play, by links")
	cmd.Flags().StringVar(&s.listen, "listen", "", "listen for guests on `HOST:PORT` (default 127.0.0.1, and the port after --port)")
	cmd.Flags().StringVar(&s.url, "url", "", "begin the links with `URL`, as guests reach a proxy")
	cmd.Flags().StringVar(&s.folder, "store", "shared-games", "keep the shared games in `FOLDER`")
	completeFlag(cmd, "listen", cobra.NoFileCompletions)
	completeFlag(cmd, "url", cobra.NoFileCompletions)
	completeFlag(cmd, "store", cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs))
	return s
}

func (s *shareFlags) check(cmd *cobra.Command) error {
	for _, flag := range []string{"listen", "url", "store"} {
		if cmd.Flags().Changed(flag) && !s.on {
			return usagef("--%s is for shared games: add --share", flag)
		}
	}
	if _, _, err := net.SplitHostPort(s.listen); s.listen != "" && err != nil {
		return usagef("--listen takes a host and a port, as in 192.168.1.20:8766, not %q", s.listen)
	}
	s.url = strings.TrimSuffix(s.url, "/")
	if u, err := url.Parse(s.url); s.url != "" && (err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || s.url != u.Scheme+"://"+u.Host) {
		return usagef("--url takes an address with no path, as in https://games.example.org, not %q", s.url)
	}
	return nil
}

// start opens the store and the guests' port, and returns what to tell the author.
func (s *shareFlags) start(ctx context.Context, cmd *cobra.Command, server *web.Server, port uint16) (net.Listener, string, error) {
	if port != 0 {
		port++
	}
	listener, err := listen(cmp.Or(s.listen, onLoopback(port)), "--listen HOST:PORT")
	if err != nil {
		return nil, "", err
	}
	address, remark := s.address(listener.Addr().(*net.TCPAddr))
	finished := func(file, result string) {
		fmt.Fprintln(cmd.OutOrStdout(), dsl.Printable("Finished, "+result+": "+file))
	}
	if err := server.Share(ctx, s.folder, address, finished); err != nil {
		return nil, "", err
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Guests are served on %s. %s\n", listener.Addr(), remark)
	for _, game := range server.Invitations() {
		if game.Over {
			continue
		}
		fmt.Fprintf(&text, "\n%s, kept in %s\n", game.Title, game.File)
		for _, seat := range game.Seats {
			fmt.Fprintf(&text, "  %-12s %s%s\n", cmp.Or(seat.Player, "(spectators)"), game.Prefix, seat.Secret)
		}
	}
	return listener, dsl.Printable(text.String()), nil
}

// address returns how links begin, and what the author should know of that.
func (s *shareFlags) address(at *net.TCPAddr) (address, remark string) {
	const open = "Anyone on the way can read the links: on a network that you do not trust, use a proxy with TLS."
	switch {
	case strings.HasPrefix(s.url, "http:"):
		return s.url, open
	case s.url != "":
		return s.url, "The links lead through " + s.url + "."
	case at.IP.IsLoopback():
		return "http://" + at.String(), "The links work on this computer alone: see --listen and --url."
	case at.IP.IsUnspecified():
		name, _ := os.Hostname()
		return "http://" + net.JoinHostPort(cmp.Or(name, "localhost"), fmt.Sprint(at.Port)), "If guests know this computer by another name, give --url. " + open
	}
	return "http://" + at.String(), open
}
