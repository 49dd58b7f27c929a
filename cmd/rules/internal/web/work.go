package web

import (
	"context"
	"io"
	"net/rpc"
	"runtime"

	"example.org/rules/cmd/internal/page"
)

const serviceName = "Worker"

// Work answers the server's questions about one script until the server hangs up.
func Work(service *page.Service, in io.ReadCloser, out io.WriteCloser) error {
	defer collectSeldom()()
	server := rpc.NewServer()
	if err := server.RegisterName(serviceName, receiver{service}); err != nil {
		return err
	}
	server.ServeConn(pipes{in, out})
	return nil
}

// collectSeldom pads a small heap, which a stream of views would fill every few milliseconds. The padding is never
// touched, and so takes no real memory. It lasts until release is called.
func collectSeldom() (release func()) {
	padding := make([]byte, 32<<20)
	return func() { runtime.KeepAlive(padding) }
}

type receiver struct{ service *page.Service }

// Ask is called by net/rpc, on a goroutine for each request.
func (r receiver) Ask(req page.Request, answer *page.Answer) error {
	*answer = r.service.Answer(context.Background(), req)
	return nil
}
