package export

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/ascii85"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// mostMemory stops a script that allocates without end before the browser kills the whole tab.
const mostMemory = 1 << 30

const engineEnd = "\"};\n"

func isWhole(engine []byte) bool { return Wrote(engine) && bytes.HasSuffix(engine, []byte(engineEnd)) }

// run returns what a tool prints, or an error with its complaints.
func run(ctx context.Context, folder string, env []string, tool string, args ...string) ([]byte, error) {
	var complaints strings.Builder
	cmd := exec.CommandContext(ctx, tool, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = folder, append(os.Environ(), env...), &complaints
	output, err := cmd.Output()
	if err != nil {
		err = cmp.Or(ctx.Err(), fmt.Errorf("%s %s: %s", tool, args[0], cmp.Or(strings.TrimSpace(complaints.String()), err.Error())))
	}
	return output, err
}

// build compiles the module in a folder, and returns the script that offline.js expects.
func build(ctx context.Context, source, stage string) ([]byte, error) {
	env, binary := []string{"GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0", "GOWORK=off", "GOFLAGS="}, filepath.Join(stage, "engine.wasm")
	// Without inlining, other than where a search spends its time, the page is a tenth smaller.
	args := []string{"build", "-tags=proofless", "-trimpath", "-buildvcs=false", "-ldflags=-s -w"}
	for _, cold := range []string{modulePath + "/...", "github.com/...", "crypto/...", "encoding/json", "encoding/xml", "math/big", "net/...", "regexp/...", "time"} {
		args = append(args, "-gcflags="+cold+"=-l")
	}
	for _, hot := range []string{"eval/vm/...", "eval/engine", "kernel", "opponent", "solver/retro"} {
		args = append(args, "-gcflags="+modulePath+"/interp/internal/"+hot+"=")
	}
	_, err := run(ctx, source, env, "go", append(args, "-o", binary, "./cmd/rules/internal/offline/wasm")...)
	if err != nil {
		return nil, fmt.Errorf("the page's engine could not be built from %s: %w", source, err)
	}
	root, rootErr := run(ctx, source, env, "go", "env", "GOROOT")
	support, supportErr := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	wasm, err := os.ReadFile(binary)
	if err == nil {
		wasm, err = boundMemory(wasm, mostMemory)
	}
	if err := cmp.Or(rootErr, supportErr, err); err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid, and a buffer takes everything
	_, _ = packer.Write(wasm)
	_ = packer.Close()
	worker, _ := json.Marshal(string(support) + asset("worker.js"))
	return fmt.Appendf(nil, "// %s\nglobalThis.rulesEngine = {worker: %s, size: %d, wasm: \"%s%s", mark, worker, packed.Len(), base85(packed.Bytes()), engineEnd), nil
}

// base85 is Ascii85 in characters that are safe in a string in a script element. It is a sixteenth shorter than base 64.
func base85(data []byte) []byte {
	data = append(data, make([]byte, -len(data)&3)...)
	text := make([]byte, ascii85.MaxEncodedLen(len(data)))
	text = bytes.ReplaceAll(text[:ascii85.Encode(text, data)], []byte("z"), []byte("!!!!!"))
	for i := range text {
		text[i] += '(' - '!'
		for _, skipped := range []byte(`<\`) {
			if text[i] >= skipped {
				text[i]++
			}
		}
	}
	return text
}

// boundMemory gives a module's memory a maximum, for which Go's linker has no flag.
// See https://webassembly.github.io/spec/core/binary/modules.html#memory-section
func boundMemory(wasm []byte, most uint64) ([]byte, error) {
	const header, memorySection, pageSize = 8, 5, 1 << 16
	for at := header; at+1 < len(wasm); {
		size, n := binary.Uvarint(wasm[at+1:])
		if n <= 0 || size > uint64(len(wasm[at+1+n:])) {
			break
		}
		section, next := wasm[at+1+n:][:size], at+1+n+int(size)
		if least, ok := bytes.CutPrefix(section, []byte{1, 0}); ok && wasm[at] == memorySection {
			section = binary.AppendUvarint(append([]byte{1, 1}, least...), most/pageSize)
			return bytes.Join([][]byte{wasm[:at+1], {byte(len(section))}, section, wasm[next:]}, nil), nil
		}
		at = next
	}
	return nil, errors.New("this version of Go builds WebAssembly of a kind that export does not know; use the version that \"rules version\" names")
}
