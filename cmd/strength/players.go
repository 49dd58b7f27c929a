package main

// The programs that play, each through its protocol.

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"example.org/rules/interp"
)

type player interface {
	newGame() error
	turn(state *interp.State) (string, error) // in a form that the state can play
	quit()
}

// process is a program that answers lines with lines.
type process struct {
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Scanner
}

func startProcess(program string, args ...string) (*process, error) {
	if _, err := exec.LookPath(program); err != nil {
		program = "/usr/games/" + program // where Debian puts them
	}
	p := &process{cmd: exec.Command(program, args...)}
	in, inErr := p.cmd.StdinPipe()
	out, outErr := p.cmd.StdoutPipe()
	p.in, p.out, p.cmd.Stderr = in, bufio.NewScanner(out), os.Stderr
	return p, errors.Join(inErr, outErr, p.cmd.Start())
}

// ask sends some lines, and returns the rest of the first line that starts with a word.
func (p *process) ask(text, answer string) (string, error) {
	if _, err := fmt.Fprintln(p.in, text); err != nil {
		return "", err
	}
	for p.out.Scan() {
		line := p.out.Text()
		if rest, ok := strings.CutPrefix(line, answer); ok {
			return strings.TrimSpace(rest), nil
		} else if strings.HasPrefix(line, "?") || strings.HasPrefix(line, "info string error") {
			return "", fmt.Errorf("%s answers %q with %q", p.cmd.Path, text, line)
		}
	}
	return "", fmt.Errorf("%s has ended", p.cmd.Path)
}

func (p *process) quit() {
	_ = p.in.Close() // they all end with their input, and nothing depends on how
	_ = p.cmd.Wait()
}

// engine speaks UGI or UCI.
type engine struct {
	*process
	protocol, limit string
	write           func(turn string) string
}

func startRules(program, game string, think time.Duration, args ...string) (player, error) {
	p, err := startProcess(program, append([]string{"ugi", game, "--threads", "1"}, args...)...)
	same := func(turn string) string { return turn }
	return &engine{p, "ugi", fmt.Sprint("movetime ", think.Milliseconds()), same}, err
}

func fairyStockfish(depth int) func(string, time.Duration) (player, error) {
	write := strings.NewReplacer("-", "", "x", "", "=queen", "q", "=rook", "r", "=bishop", "b", "=knight", "n").Replace
	return func(game string, _ time.Duration) (player, error) {
		p, err := startProcess("fairy-stockfish")
		if err == nil {
			_, err = p.ask("uci\nsetoption name UCI_Variant value "+game, "uciok")
		}
		return &engine{p, "uci", fmt.Sprint("depth ", depth), write}, err
	}
}

func (e *engine) newGame() error {
	_, err := e.ask(e.protocol+"newgame\nisready", "readyok")
	return err
}

func (e *engine) turn(state *interp.State) (string, error) {
	moves := []string{"position startpos moves"}
	for _, turn := range state.History() {
		moves = append(moves, e.write(turn.Text))
	}
	best, err := e.ask(strings.Join(moves, " ")+"\ngo "+e.limit, "bestmove ")
	if err != nil || e.protocol == "ugi" {
		return best, err
	}
	move, _, _ := strings.Cut(best, " ")
	turns, err := state.Turns()
	if at := slices.IndexFunc(turns, func(turn string) bool { return e.write(turn) == move }); at >= 0 {
		return turns[at], nil
	}
	return move, err
}

// gnuGo speaks GTP, and knows so many turns of the game.
type gnuGo struct {
	*process
	known int
}

// startGNUGo gives it the script's rules: by area, and with the stones counted as they stand.
func startGNUGo(string, time.Duration) (player, error) {
	p, err := startProcess("gnugo", "--mode", "gtp", "--level", "1", "--boardsize", "9", "--komi", "7.5",
		"--chinese-rules", "--positional-superko", "--capture-all-dead", "--never-resign")
	return &gnuGo{process: p}, err
}

func (g *gnuGo) newGame() error {
	g.known = 0
	_, err := g.ask("clear_board", "=")
	return err
}

func (g *gnuGo) turn(state *interp.State) (string, error) {
	history := state.History()
	for _, turn := range history[g.known:] {
		if _, err := g.ask("play "+turn.Player+" "+strings.NewReplacer("@i", "j", "@", "").Replace(turn.Text), "="); err != nil {
			return "", err
		}
	}
	g.known = len(history) + 1
	move, err := g.ask("genmove "+state.Player(), "=")
	if move = strings.ToLower(move); move == "pass" {
		return move, err
	}
	return "@" + strings.ReplaceAll(move, "j", "i"), err
}
