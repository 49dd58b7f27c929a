package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"example.org/rules/cmd/rules/internal/lsp"
)

func init() {
	register(groupAuthor, newLSPCommand)
	register(groupOther, newLSPWorkerCommand)
}

// lspWorker is the hidden command that runs scripts for the language server.
const lspWorker = "lsp-worker"

func newLSPCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Be a language server for an editor",
		Long: `Speak the Language Server Protocol on standard input and output, for scripts and golden files.
An editor starts this by itself, once it is set up as docs/editors.md tells.`,
		Example: `  rules lsp --allow ../common`,
		Args:    wantArgs(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			connection := struct {
				io.ReadCloser
				io.Writer
			}{os.Stdin, os.Stdout}
			return lsp.Serve(cmd.Context(), connection, buildInfo().Version, append([]string{lspWorker}, limitArgs(cmd)...))
		},
	}
	cmd.Flags().Bool("stdio", true, "changes nothing; some editors add it")
	return cmd
}

func newLSPWorkerCommand() *cobra.Command {
	return &cobra.Command{Use: lspWorker, Hidden: true, Args: wantArgs(), RunE: func(cmd *cobra.Command, _ []string) error {
		return lsp.Work(gameConfig(cmd), os.Stdin, os.Stdout)
	}}
}
