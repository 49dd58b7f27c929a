package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
)

// A site is a running "rules serve".
type site struct {
	t      testing.TB
	url    string
	folder string
	cache  string
	client *http.Client
	stderr *os.File
	stop   func()
}

// startSite serves a new folder that holds the files, on any free port.
func startSite(t testing.TB, files map[string]string, args ...string) *site {
	t.Helper()
	s := &site{t: t, folder: t.TempDir(), cache: t.TempDir(), stderr: os.Stderr}
	for name, text := range files {
		s.write(name, text)
	}
	s.start(append(args, "--port=0")...)
	return s
}

func (s *site) start(args ...string) {
	s.t.Helper()
	cmd := exec.Command("rules", append([]string{"serve"}, args...)...)
	cmd.Dir, cmd.Stderr, cmd.Env = s.folder, s.stderr, append(os.Environ(), "XDG_CACHE_HOME="+s.cache)
	s.client = cmp.Or(s.client, &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 200}})
	s.client.CloseIdleConnections()
	out, err := cmd.StdoutPipe()
	s.must(err)
	s.must(cmd.Start())
	s.stop = sync.OnceFunc(func() {
		if cmd.Process.Signal(os.Interrupt) != nil {
			_ = cmd.Process.Kill() // Windows has no such signal
			_ = cmd.Wait()
		} else if err := cmd.Wait(); err != nil {
			s.t.Errorf("the server ended with %v", err)
		}
	})
	s.t.Cleanup(s.stop)
	line, err := bufio.NewReader(out).ReadString('\n')
	s.must(err)
	if s.url = regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(line); s.url == "" {
		s.t.Fatalf("no address in %q", line)
	}
}

func (s *site) port() string { return s.url[strings.LastIndex(s.url, ":")+1:] }

func (s *site) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) write(name, text string) {
	s.t.Helper()
	s.must(os.MkdirAll(filepath.Dir(filepath.Join(s.folder, name)), 0o777))
	s.must(os.WriteFile(filepath.Join(s.folder, name), []byte(text), 0o666))
}

// rules runs another command in the site's folder.
func (s *site) rules(input string, args ...string) (string, error) {
	cmd := exec.Command("rules", args...)
	cmd.Dir, cmd.Stdin = s.folder, strings.NewReader(input)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

type fields = map[string]any

type siteAnswer[T any] struct {
	Value            T
	Problem, Version string
}

type siteView struct {
	Title, Player, Refusal, Dropped string
	At                              int
	Steps                           []string
	Turns, Decisions                []struct{ Text string }
	Result                          *struct{ Winner, Reason string }
	Picture                         struct {
		Kinds  []struct{ Owner, Name string }
		Points []struct {
			Name string
			Kind int
		}
	}
}

// postRaw sends the body as JSON, or as it is if it is a string.
func (s *site) postRaw(path string, body any) ([]byte, error) {
	data, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	if text, ok := body.(string); ok {
		data = []byte(text)
	}
	response, err := s.client.Post(s.url+"/api/"+path, "application/json", bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	defer response.Body.Close() //nolint:errcheck // only read
	if data, err = io.ReadAll(response.Body); err != nil || response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s %s (%v)", path, response.Status, data, err)
	}
	return data, nil
}

func (s *site) post(path string, body, answer any) error {
	data, err := s.postRaw(path, body)
	return cmp.Or(err, json.Unmarshal(data, answer))
}

func postToSite[T any](s *site, path string, body any) (answer siteAnswer[T], err error) {
	err = s.post(path, body, &answer)
	return answer, err
}

func askSite[T any](s *site, path string, body any) siteAnswer[T] {
	s.t.Helper()
	answer, err := postToSite[T](s, path, body)
	s.must(err)
	return answer
}

// view asks about the game after the turns, with some more fields.
func (s *site) view(game, turns string, more fields) siteAnswer[siteView] {
	s.t.Helper()
	return askSite[siteView](s, "games/"+game+"/view", gameAfter(turns, more))
}

func gameAfter(turns string, more fields) fields {
	body := fields{"turns": strings.Fields(turns), "at": len(strings.Fields(turns))}
	maps.Copy(body, more)
	return body
}

func wantText(t testing.TB, what, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%s is %q, want %q in it", what, got, want)
	}
}
