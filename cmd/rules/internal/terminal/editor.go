package terminal

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/peterh/liner"

	"example.org/rules/dsl"
)

// Terminal returns the lines typed on standard input, with editing, history and completion. It must be closed.
//
// The terminal has the editor's settings only during a prompt. So a game can be stopped, or go on in the
// background, while the computer thinks.
func Terminal() Input { return &editor{} }

type editor struct {
	liner    *liner.State // nil until the first prompt, as making one sets the terminal
	keyboard *keyboard
}

func (*editor) lineNumber() int   { return 0 }
func (*editor) interactive() bool { return true }

func (e *editor) wipe() {
	if fmt.Print(clearScreen); e.liner != nil {
		e.liner.ClearHistory()
	}
}

func (e *editor) Close() error {
	if e.liner == nil {
		return nil
	}
	return e.keyboard.close(e.liner)
}

func (e *editor) read(prompt string, complete func(string) []string) (line string, err error) {
	if e.liner == nil {
		if e.keyboard, e.liner, err = openKeyboard(); err != nil {
			return "", err
		}
		e.liner.SetCtrlCAborts(true)
		e.liner.SetTabCompletionStyle(liner.TabPrints)
	}
	e.liner.SetCompleter(complete)
	release := e.keyboard.take()
	line, err = e.liner.Prompt(strings.Join(strings.Fields(dsl.Printable(prompt)), " ") + "> ")
	release()
	switch line = strings.TrimSpace(line); {
	case errors.Is(err, io.EOF):
		fmt.Println()
	case errors.Is(err, liner.ErrPromptAborted):
		err = io.EOF
	case line != "":
		e.liner.AppendHistory(line)
	}
	return line, err
}
