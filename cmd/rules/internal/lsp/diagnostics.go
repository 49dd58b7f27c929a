package lsp

// Checking documents as they change, one at a time, the latest first.

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"example.org/rules/dsl"
	"example.org/rules/internal/realpath"
)

const (
	checkTime = 30 * time.Second
	// A check that has run for this long gives way to a change. A shorter one ends sooner than a new worker would start.
	patience = 250 * time.Millisecond
)

// findings are those of the latest check of a document.
type findings struct {
	of       *document
	problems []Problem
	files    []string
	facts    Facts // of the latest version that loaded
}

// changed puts a file in line to be checked, and after it those that depend on it. The caller holds the lock.
func (s *server) changed(path string) {
	real := realpath.Of(path)
	for other := range s.open {
		// A check that was stopped does not tell what it had read.
		if files := s.found[other].files; (files == nil || slices.Contains(files, real)) && !slices.Contains(s.due, other) {
			s.due = append(s.due, other)
		}
	}
	s.due = slices.Insert(slices.DeleteFunc(s.due, func(due string) bool { return due == path }), 0, path)
	if s.giveWay != nil {
		s.giveWay()
		s.giveWay = nil
	}
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *server) keepChecking(ctx context.Context) {
	for ctx.Err() == nil {
		if !s.checkNext(ctx) {
			select {
			case <-s.wake:
			case <-ctx.Done():
			}
		}
	}
}

// checkNext reports whether any document was due.
func (s *server) checkNext(ctx context.Context) bool {
	bounded, cancel := context.WithTimeout(ctx, checkTime)
	defer cancel()
	s.mu.Lock()
	if len(s.due) == 0 {
		s.mu.Unlock()
		return false
	}
	w, d, began := s.open, s.open[s.due[0]], time.Now()
	s.due, s.giveWay = s.due[1:], func() { time.AfterFunc(patience-time.Since(began), cancel) }
	s.mu.Unlock()
	if d == nil || isEmbedded(d.path) {
		return true
	}

	answer, err := s.checker.ask(bounded, w.checkOf(d))
	if errors.Is(err, context.DeadlineExceeded) {
		err = &dsl.Error{Message: fmt.Sprintf("this was not checked within %v", checkTime), Hint: "run it in a terminal, with rules check or rules test"}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil {
		answer = Answer{Problems: []Problem{problemOf(err, false)}}
	} else {
		answer.Files = append(answer.Files, realpath.Of(d.path))
	}
	if errors.Is(err, context.Canceled) || s.open[d.path] != d || w.differs(s.open, answer.Files) {
		s.found[d.path] = findings{facts: answer.Facts.or(s.found[d.path].facts)}
		if !slices.Contains(s.due, d.path) {
			s.due = append(s.due, d.path)
		}
		return true
	}
	s.found[d.path] = findings{d, answer.Problems, answer.Files, answer.Facts.or(s.found[d.path].facts)}
	s.publish(ctx, w, d, answer.Problems)
	return true
}

// differs reports whether any of some files has been changed, opened or closed in a later workspace.
func (w workspace) differs(later workspace, files []string) bool {
	for _, either := range []workspace{w, later} {
		for path := range either {
			if w[path] != later[path] && slices.Contains(files, realpath.Of(path)) {
				return true
			}
		}
	}
	return false
}

func (f Facts) or(earlier Facts) Facts {
	if f.Players == nil {
		return earlier
	}
	return f
}

func (w workspace) checkOf(d *document) Question {
	if d.golden {
		return w.question(checkGolden, d, d.all)
	}
	q := w.question(checkScript, d, "")
	if exported := d.script.exports(); exported != nil {
		q.Export = exported[0].name
	}
	return q
}

func (s *server) publish(ctx context.Context, w workspace, d *document, problems []Problem) {
	params := &protocol.PublishDiagnosticsParams{URI: d.uri, Version: protocol.NewOptional(d.version), Diagnostics: []protocol.Diagnostic{}}
	for _, p := range problems {
		params.Diagnostics = append(params.Diagnostics, w.diagnostic(d, p))
	}
	_ = s.client.PublishDiagnostics(ctx, params) // the editor has gone, which Serve notices
}

// holds reports whether a problem is in the document itself.
func (d *document) holds(p Problem) bool {
	return p.File == "" || !isEmbedded(p.File) && realpath.Of(p.File) == realpath.Of(d.path)
}

// diagnostic shows a problem of another file where the document loads that.
func (w workspace) diagnostic(d *document, p Problem) protocol.Diagnostic {
	shown := protocol.Diagnostic{Range: d.rangeOf(d.spanOf(&p.Error)), Severity: protocol.DiagnosticSeverityError, Source: protocol.NewOptional("rules")}
	if p.Warning {
		shown.Severity = protocol.DiagnosticSeverityWarning
	}
	message := p.Message
	if !d.holds(p) {
		message = (&dsl.Error{File: p.File, Line: p.Line, Col: p.Col, Message: message}).Error()
		shown.Range = d.rangeOf(d.mentionOf(p.File))
		if other := w.module(d.path, p.File); other != nil {
			if path, err := other.onDisk(); err == nil {
				place := protocol.Location{URI: uri.File(path), Range: other.rangeOf(other.spanOf(&p.Error))}
				shown.RelatedInformation = []protocol.DiagnosticRelatedInformation{{Location: place, Message: p.Message}}
			}
		}
	}
	if p.Hint != "" {
		message += "\nhint: " + p.Hint
	}
	if folder := filepath.Dir(d.path); len(folder) > len(filepath.VolumeName(folder))+1 {
		message = strings.ReplaceAll(message, folder+string(filepath.Separator), "")
	}
	shown.Message = protocol.String(dsl.Printable(message))
	return shown
}

// mentionOf returns where a script names a file, or else the first that may lead to it.
func (d *document) mentionOf(file string) span {
	best, s := d.trimmed(d.line(0)), d.script
	if s == nil {
		return best
	}
	mentions := []int{s.base}
	for _, l := range slices.Backward(s.loads) {
		mentions = append(mentions, l.module)
	}
	for _, i := range slices.DeleteFunc(mentions, func(i int) bool { return i == nowhere }) {
		if path := resolve(d.path, s.value(i)); path == file {
			return s.list[i].span
		} else if i == s.base || !isEmbedded(path) && (!isEmbedded(file) || s.base == nowhere) {
			best = s.list[i].span
		}
	}
	return best
}
