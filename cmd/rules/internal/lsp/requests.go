package lsp

// What an editor asks about a document. One that is not open gets no answer.

import (
	"context"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

func (s *server) Hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	w, d, _ := s.find(params.TextDocument)
	if d == nil {
		return nil, nil
	} else if d.golden {
		return s.hoverGolden(ctx, w, d, d.offset(params.Position)), nil
	}
	return w.hover(d.script, d.offset(params.Position)), nil
}

func (s *server) SignatureHelp(_ context.Context, params *protocol.SignatureHelpParams) (*protocol.SignatureHelp, error) {
	w, d, _ := s.find(params.TextDocument)
	if d == nil || d.golden {
		return nil, nil
	}
	return w.signature(d.script, d.offset(params.Position)), nil
}

func (s *server) Completion(ctx context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	w, d, found := s.find(params.TextDocument)
	if d == nil {
		return nil, nil
	}
	offset := d.offset(params.Position)
	if d.golden {
		return &s.completeGolden(ctx, w, d, offset).CompletionList, nil
	}
	// A closing quote, or the sign of division, is no call for a menu.
	if t := d.script.get(d.script.before(offset)); params.Context.TriggerKind == protocol.CompletionTriggerKindTriggerCharacter &&
		t.text != "." && (t.kind != stringToken || !t.inner.touches(offset)) {
		return nil, nil
	}
	return &w.complete(d.script, offset, found.facts).CompletionList, nil
}

func (s *server) Definition(_ context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	w, d, _ := s.find(params.TextDocument)
	if d == nil {
		return nil, nil
	}
	var meant *definition
	if d.golden {
		meant, _ = w.gameAt(d, d.offset(params.Position))
	} else {
		meant, _ = w.lookUp(d.script, d.offset(params.Position))
	}
	if meant == nil || meant.in.path == "" {
		return nil, nil
	} else if open := w[meant.in.path]; open != nil {
		return &protocol.Location{URI: open.uri, Range: meant.in.rangeOf(meant.at)}, nil
	}
	path, err := meant.in.onDisk()
	if err != nil {
		return nil, err
	}
	return &protocol.Location{URI: uri.File(path), Range: meant.in.rangeOf(meant.at)}, nil
}

// CodeAction offers the fixes of the problems on the lines of a range, unless the text has changed since they were found.
func (s *server) CodeAction(_ context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	w, d, found := s.find(params.TextDocument)
	actions := []protocol.CommandOrCodeAction{}
	for _, p := range found.problems {
		if found.of != d || !d.holds(p) {
			continue
		}
		shown := w.diagnostic(d, p)
		if shown.Range.End.Line < params.Range.Start.Line || shown.Range.Start.Line > params.Range.End.Line {
			continue
		}
		if title, edits := d.fix(p); edits != nil {
			actions = append(actions, &protocol.CodeAction{
				Title: title, Kind: new(protocol.CodeActionKindQuickFix), Diagnostics: []protocol.Diagnostic{shown},
				IsPreferred: new(p.Fix == ""), // only a person can tell whether the game or its test is right
				Edit:        &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{d.uri: d.textEdits(edits...)}},
			})
		}
	}
	return actions, nil
}

// Formatting leaves a file with a mistake as it is.
func (s *server) Formatting(ctx context.Context, params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	w, d, _ := s.find(params.TextDocument)
	if d == nil {
		return nil, nil
	}
	wanted := formatScript
	if d.golden {
		wanted = formatGolden
	}
	if formatted := s.ask(ctx, w.question(wanted, d, d.all)).Text; formatted != "" {
		return d.changeTo(formatted), nil
	}
	return nil, nil
}
