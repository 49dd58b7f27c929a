package worker

// Calls to a worker that outlives each of them.

import (
	"context"
	"errors"
	"io"
	"net/rpc"
	"os"
	"time"
)

const serviceName = "Worker"

// A Client is the asking end of a worker that calls [Serve]. It carries any number of questions at once.
type Client[Question, Answer any] struct {
	Began time.Time

	process *Process
	rpc     *rpc.Client
	done    chan struct{}
}

type pipes struct {
	io.ReadCloser
	io.WriteCloser
}

func (p pipes) Close() error { return errors.Join(p.ReadCloser.Close(), p.WriteCloser.Close()) }

// Dial starts this program with args, as a worker.
func Dial[Question, Answer any](args ...string) (*Client[Question, Answer], error) {
	cmd, err := Command(args...)
	if err != nil {
		return nil, err
	}
	theirIn, ourOut, inErr := os.Pipe()
	ourIn, theirOut, outErr := os.Pipe()
	ours, theirs := pipes{ourIn, ourOut}, pipes{theirIn, theirOut}
	defer theirs.Close() //nolint:errcheck // the worker has its own copies
	c := &Client[Question, Answer]{Began: time.Now(), done: make(chan struct{})}
	if err = errors.Join(inErr, outErr); err == nil {
		cmd.Stdin, cmd.Stdout = theirIn, theirOut
		c.process, err = Start(cmd)
	}
	if err != nil {
		return nil, errors.Join(err, ours.Close())
	}
	c.rpc = rpc.NewClient(ours)
	go func() {
		_ = c.process.Wait() // Ask reports it
		close(c.done)
		_ = c.rpc.Close()
	}()
	return c, nil
}

// Ask stops the worker if the context ends first. After an error, which is the context's or that of [Process.Wait],
// the worker has ended.
func (c *Client[Question, Answer]) Ask(ctx context.Context, question Question) (answer Answer, err error) {
	spare := context.AfterFunc(ctx, c.Stop)
	err = c.rpc.Call(serviceName+".Ask", &question, &answer)
	inTime := spare()
	if err == nil && inTime {
		return answer, nil
	}
	if c.Stop(); !inTime {
		return answer, ctx.Err()
	} else if cause := c.process.Wait(); cause != nil {
		err = cause
	}
	return answer, err
}

// Stop ends the worker, and waits until it is gone.
func (c *Client[Question, Answer]) Stop() {
	c.process.Kill()
	<-c.done
}

// Ended reports whether the worker is gone.
func (c *Client[Question, Answer]) Ended() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}

// Serve answers a [Client] until it hangs up, on a goroutine for each question. Both types must be exported.
func Serve[Question, Answer any](in io.ReadCloser, out io.WriteCloser, answer func(Question) Answer) error {
	server := rpc.NewServer()
	if err := server.RegisterName(serviceName, answerer[Question, Answer](answer)); err != nil {
		return err
	}
	server.ServeConn(pipes{in, out})
	return nil
}

type answerer[Question, Answer any] func(Question) Answer

// Ask is called by net/rpc.
func (a answerer[Question, Answer]) Ask(question Question, answer *Answer) error {
	*answer = a(question)
	return nil
}
