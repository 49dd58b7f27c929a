package terminal

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"example.org/rules/cmd/internal/session"
	"example.org/rules/dsl"
)

// An Input gives the lines of the people who play.
type Input interface {
	// read returns the next line, trimmed, or io.EOF.
	read(prompt string, complete func(typed string) []string) (string, error)
	lineNumber() int
	interactive() bool
	// wipe leaves no trace of what has been shown or typed.
	wipe()
	Close() error
}

// Pipe returns the lines of r. It skips comments and empty lines,
// and takes text in all the forms that [dsl.Decode] does.
func Pipe(r io.Reader) Input { return &pipe{reader: bufio.NewReaderSize(r, longestLine)} }

const longestLine = 1 << 20

type pipe struct {
	reader  *bufio.Reader
	pending []string // decoded, and not yet read
	number  int      // of the last line read
	err     error
}

func (p *pipe) lineNumber() int   { return p.number }
func (p *pipe) interactive() bool { return false }
func (p *pipe) wipe()             {}
func (p *pipe) Close() error      { return nil }

func (p *pipe) read(string, func(string) []string) (string, error) {
	line, err := p.peek()
	if err == nil {
		p.pending, p.number = p.pending[1:], p.number+1
	}
	return line, err
}

func (p *pipe) peek() (string, error) {
	for {
		for ; len(p.pending) > 0; p.pending, p.number = p.pending[1:], p.number+1 {
			if line, _, _ := strings.Cut(p.pending[0], "#"); strings.TrimSpace(line) != "" {
				return strings.TrimSpace(line), nil
			}
		}
		if p.err != nil {
			return "", p.err
		}
		p.err = p.fill()
	}
}

// fill reads no more than a line, so that a program can play turn by turn.
// UTF-16 comes only from files, and is read whole.
func (p *pipe) fill() error {
	data, end := p.reader.ReadSlice('\n')
	if p.number == 0 && len(data) > 0 && data[0] >= 0xfe {
		data, end = io.ReadAll(io.MultiReader(strings.NewReader(string(data)), io.LimitReader(p.reader, session.LargestFile)))
		if end == nil {
			end = io.EOF
		}
	}
	if errors.Is(end, bufio.ErrBufferFull) {
		return fmt.Errorf("line %d is longer than the limit of %d MB", p.number+1, longestLine>>20)
	}
	text, err := dsl.Decode("", data)
	if fault := new(dsl.Error); errors.As(err, &fault) {
		line := p.number + max(fault.Line, 1)
		fault.Line = 0
		return fmt.Errorf("line %d: %w", line, fault)
	}
	if text != "" {
		p.pending = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	}
	return end
}

// Prompted returns the lines typed on r, for a terminal whose output goes elsewhere.
func Prompted(r io.Reader, prompts io.Writer) Input { return prompted{Pipe(r), prompts} }

type prompted struct {
	Input
	prompts io.Writer
}

func (prompted) interactive() bool { return true }

func (p prompted) wipe() { fmt.Fprint(p.prompts, clearScreen) }

func (p prompted) read(prompt string, _ func(string) []string) (string, error) {
	fmt.Fprint(p.prompts, dsl.Printable(prompt), "> ")
	return p.Input.read(prompt, nil)
}
