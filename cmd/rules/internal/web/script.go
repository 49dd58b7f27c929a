package web

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"example.org/rules/cmd/internal/page"
	"example.org/rules/cmd/internal/watch"
	"example.org/rules/interp"
)

// idleTime is how long a worker outlives the last page that shows its script.
const idleTime = 2 * time.Minute

// A script is one game that is served: its files, and the worker that has loaded them.
type script struct {
	interp.Script
	workerArgs []string
	thinkers   chan struct{} // limits the searches at one time, to leave the worker a processor for people's moves

	mu      sync.Mutex
	version string // new whenever one of the files changes
	watcher watch.Watcher
	worker  *client // nil until it is needed
	idle    *time.Timer
	summary page.Answer // for the gallery
}

func newScript(resolved interp.Script, workerArgs []string) *script {
	s := &script{Script: resolved, workerArgs: workerArgs, version: rand.Text()}
	s.thinkers = make(chan struct{}, max(runtime.GOMAXPROCS(0)-1, 1))
	s.idle = time.AfterFunc(idleTime, s.release)
	if !s.Shipped {
		s.watcher.Add(time.Now(), s.Path)
	}
	return s
}

// refresh is check for a page that shows the script, and so keeps its worker.
func (s *script) refresh() string {
	s.idle.Reset(idleTime)
	return s.check()
}

// check begins a new version if a file has changed, and returns the present one.
func (s *script) check() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.watcher.Changed() {
		s.version = rand.Text()
		s.stop()
	}
	return s.version
}

// release stops the worker, until the next question.
func (s *script) release() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stop()
}

func (s *script) stop() {
	if s.worker != nil {
		s.worker.Stop()
		s.worker = nil
	}
}

// ask puts a question to the script's worker, and asks again if the script is edited meanwhile. The end of ctx stops
// a search from waiting for its turn.
func (s *script) ask(ctx context.Context, req page.Request) page.Answer {
	if req.Searches() {
		select {
		case s.thinkers <- struct{}{}:
			defer func() { <-s.thinkers }()
		case <-ctx.Done():
			return page.AnswerOf(nil, ctx.Err())
		}
	}
	for {
		s.refresh()
		worker, version, err := s.running()
		if err != nil {
			return page.Answer{Problem: err.Error(), Version: version}
		}
		if a := s.put(req, worker, version); a.Problem == "" || s.refresh() == version {
			return a
		}
	}
}

func (s *script) running() (worker *client, version string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.worker == nil || s.worker.Ended() {
		s.worker, err = startWorker(s.workerArgs, s.Path)
	}
	return s.worker, s.version, err
}

// put asks one worker, and watches the files that it has read.
func (s *script) put(req page.Request, worker *client, version string) page.Answer {
	answer := askWorker(worker, req)
	answer.Version = version
	if s.Shipped {
		return answer
	}
	if len(answer.Files) == 0 {
		answer.Files = scriptsUnder(filepath.Dir(s.Path)) // it ran away in one of these, and cannot say which
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.watcher.Add(worker.Began, answer.Files...)
	return answer
}

// scriptsUnder returns the scripts in a folder and in the nearest of its subfolders.
func scriptsUnder(top string) (files []string) {
	const mostFolders = 50
	folders := []string{top}
	for i := 0; i < min(len(folders), mostFolders); i++ {
		files = append(files, ScriptsIn(folders[i])...)
		entries, _ := os.ReadDir(folders[i]) // a script cannot load from an unreadable folder either
		for _, entry := range entries {
			if entry.IsDir() && !isHidden(entry) {
				folders = append(folders, filepath.Join(folders[i], entry.Name()))
			}
		}
	}
	return files
}

// askOnce asks a worker of its own, so that a question to many games leaves none running.
func (s *script) askOnce(req page.Request) page.Answer {
	version := s.refresh()
	worker, err := startWorker(s.workerArgs, s.Path)
	if err != nil {
		return page.AnswerOf(nil, err)
	}
	defer worker.Stop()
	return s.put(req, worker, version)
}

func (s *script) summarize() page.Answer {
	version := s.refresh()
	s.mu.Lock()
	summary := s.summary
	s.mu.Unlock()
	if summary.Version == version {
		return summary
	}
	summary = s.askOnce(page.Request{Question: page.Summary})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.summary = summary
	return summary
}
