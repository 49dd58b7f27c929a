//go:build js && proofless

// Wasm is the engine of an exported page. The page's worker.js starts it, and puts the questions.
package main

import (
	"context"
	"encoding/json"
	"runtime/debug"
	"syscall/js"

	"example.org/rules/cmd/rules/internal/offline"
	"example.org/rules/interp/search"
)

func main() {
	// Collecting takes the only thread, so do it seldom, until half of the memory that a page may have is in use.
	debug.SetGCPercent(800)
	debug.SetMemoryLimit(512 << 20)
	var bundle offline.Bundle
	if err := json.Unmarshal([]byte(js.Global().Get("rulesBundle").String()), &bundle); err != nil {
		panic(err)
	}
	search.UseProofs(bundle.Proofs.FS())
	engine := offline.NewEngine(&bundle)
	js.Global().Set("rulesAnswer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		route, body, reply := args[0].String(), make([]byte, args[1].Length()), args[2]
		js.CopyBytesToGo(body, args[1])
		// A call from JavaScript must not wait, and a search may.
		go func() { reply.Invoke(string(engine.Answer(context.Background(), route, body).JSONForHost())) }()
		return nil
	}))
	select {}
}
