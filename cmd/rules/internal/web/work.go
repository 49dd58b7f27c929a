package web

// The two ends of the process that runs a script.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"time"

	"example.org/rules/cmd/internal/page"
	"example.org/rules/cmd/internal/worker"
)

// answerTime bounds a whole answer, as the supervisor bounds only each call of a script.
const answerTime = 30 * time.Second

type client = worker.Client[page.Request, page.Answer]

func startWorker(args []string, name string) (*client, error) {
	return worker.Dial[page.Request, page.Answer](slices.Concat(args, []string{"--", name})...)
}

// askWorker returns a Problem with no Files if the worker has died.
func askWorker(c *client, req page.Request) page.Answer {
	ctx, cancel := context.WithTimeout(context.Background(), answerTime)
	defer cancel()
	answer, err := c.Ask(ctx, req)
	if errors.Is(err, context.DeadlineExceeded) {
		return page.Answer{Problem: fmt.Sprintf("the game was stopped, as it gave no answer within %v", answerTime)}
	} else if err != nil {
		return page.Answer{Problem: err.Error()}
	}
	return answer
}

// Work answers the server's questions about one script until the server hangs up.
func Work(service *page.Service, in io.ReadCloser, out io.WriteCloser) error {
	defer collectSeldom()()
	return worker.Serve(in, out, func(req page.Request) page.Answer { return service.Answer(context.Background(), req) })
}

// collectSeldom pads a small heap, which a stream of views would fill every few milliseconds. The padding is never
// touched, and so takes no real memory. It lasts until release is called.
func collectSeldom() (release func()) {
	padding := make([]byte, 32<<20)
	return func() { runtime.KeepAlive(padding) }
}
