package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strconv"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"example.org/rules/cmd/internal/page"
	"example.org/rules/cmd/rules/internal/web"
)

func init() {
	register(groupPlay, newServeCommand)
	register(groupOther, newServeScriptCommand)
}

const serveScript = "serve-script"

func newServeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve [GAME ...]",
		Short: "Play in the browser, and see a script change as you edit it",
		Long: `Serve starts a server that only this computer can reach, and prints its address.

With no GAME it offers the shipped games and the scripts in the current folder.
Saving a script, or a file that it loads, updates the pages that show it.

With --share, people on other devices can play each other. Each seat gets a secret link, and spectators another.
Each GAME is begun at once, and the page can share any other. Guests have a port of their own, which
reaches beyond this computer only with --listen or a proxy.`,
		Example: `  rules serve
  rules serve my_game.star morris --port 9000
  rules serve my_game.star --share --listen 192.168.1.20:8766`,
		ValidArgsFunction: completeGame,
	}
	port := cmd.Flags().Uint16("port", 8765, "listen on port `N`; 0 takes any free one")
	share, weights := addShareFlags(cmd), addWeights(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := share.check(cmd); err != nil {
			return err
		}
		if _, err := weights.forPages(args, gameConfig(cmd)); err != nil {
			return err
		}
		server, err := web.NewServer(args, slices.Concat([]string{serveScript}, limitArgs(cmd), weights.args()), warnOnce)
		if err != nil {
			return err
		}
		defer server.Close()
		listener, err := listen(onLoopback(*port), "--port N, or any free one with --port 0")
		if err != nil {
			return err
		}
		ctx, stop := interruptible(cmd)
		defer stop()
		group, ctx := errgroup.WithContext(ctx)
		greeting := fmt.Sprintf("Open http://%s/ in a browser. Ctrl-C stops the server.\n", listener.Addr())
		if share.on {
			guests, links, err := share.start(ctx, cmd, server, *port)
			if err != nil {
				return err
			}
			greeting += links
			group.Go(func() error { return server.ServeGuests(ctx, guests) })
		}
		if _, err := fmt.Fprint(cmd.OutOrStdout(), greeting); err != nil {
			return err
		}
		group.Go(func() error { return server.Serve(ctx, listener) })
		return group.Wait()
	}
	return cmd
}

func onLoopback(port uint16) string { return net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))) }

// listen explains a failure, with the flag that chooses another address.
func listen(address, flag string) (net.Listener, error) {
	const inUseOnWindows = syscall.Errno(10048)
	listener, err := net.Listen("tcp", address)
	switch {
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, inUseOnWindows):
		_, port, _ := net.SplitHostPort(address)
		return nil, fmt.Errorf("port %s is in use, perhaps by another \"rules serve\"; choose another with %s", port, flag)
	case err != nil:
		return nil, fmt.Errorf("%w; choose another with %s", err, flag)
	}
	return listener, nil
}

// newServeScriptCommand is the worker process that serve starts for each script.
func newServeScriptCommand() *cobra.Command {
	cmd := &cobra.Command{Use: serveScript + " GAME", Hidden: true, Args: wantArgs("GAME")}
	weights := addWeights(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		set, err := weights.read()
		if err != nil {
			return err
		}
		config := gameConfig(cmd)
		config.Warn = nil // they go with the answers, as the server outlives its workers
		return web.Work(page.NewService(args[0], config, set...), os.Stdin, os.Stdout)
	}
	return cmd
}
