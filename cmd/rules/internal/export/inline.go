package export

// Making one file of a page and all that it links to.

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"example.org/rules/cmd/rules/internal/offline"
	"example.org/rules/cmd/rules/internal/web"
)

// mark is near the start of every file that is written. Nothing reads such a file but a browser.
const mark = "rules export 1"

// Wrote reports whether the contents are those of an exported file.
func Wrote(contents []byte) bool {
	return bytes.Contains(contents[:min(len(contents), 400)], []byte(mark))
}

// A script is in a page, or else at an address.
type script struct{ Text, Address string }

var (
	styleLink    = regexp.MustCompile(`<link rel="stylesheet" href="/assets/([\w.]+)">`)
	moduleLink   = regexp.MustCompile(`<script type="module" src="/assets/([\w.]+)"></script>`)
	titleElement = regexp.MustCompile(`<title>.*</title>`)
	importLine   = regexp.MustCompile(`(?m)^(import .* from )"\./([\w.]+)"`)
)

// asset returns a file of the page. A browser hashes the text with its line ends made uniform.
func asset(name string) string {
	data, _ := fs.ReadFile(web.Assets, path.Join("assets", name)) // the tests play on the result
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func dataURL(kind, text string) string {
	return "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString([]byte(text))
}

// hashSource lets a content policy allow one script or style.
func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return " 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// addModule puts a module, and those that it imports, into an import map.
func addModule(imports map[string]string, name string) {
	if imports[name] != "" {
		return
	}
	text := asset(strings.Replace(name, "host.js", "offline.js", 1))
	imports[name] = dataURL("text/javascript;charset=utf-8", importLine.ReplaceAllString(text, `$1"$2"`))
	for _, line := range importLine.FindAllStringSubmatch(text, -1) {
		addModule(imports, line[2])
	}
}

// inline returns one of the pages with a bundle. It may reach nothing but the engine.
func inline(name, title string, bundle *offline.Bundle, engine script) ([]byte, error) {
	text, styles, scripts := asset(name), "", "data: 'wasm-unsafe-eval'"
	text = styleLink.ReplaceAllStringFunc(text, func(link string) string {
		style := asset(styleLink.FindStringSubmatch(link)[1])
		styles += hashSource(style)
		return "<style>" + style + "</style>"
	})
	text = strings.ReplaceAll(text, "/assets/icon.svg", dataURL("image/svg+xml", asset("icon.svg")))

	module, imports := moduleLink.FindStringSubmatch(text), map[string]string{}
	addModule(imports, module[1])
	importMap, _ := json.Marshal(map[string]any{"imports": imports}) // strings cannot fail
	start := fmt.Sprintf("import %q;", module[1])
	scripts += hashSource(string(importMap)) + hashSource(start)
	text = strings.Replace(text, module[0], fmt.Sprintf(`<script type="importmap">%s</script><script type="module">%s</script>`, importMap, start), 1)

	engineElement := "<script>" + engine.Text + "</script>"
	if engine.Address == "" {
		scripts += hashSource(engine.Text)
	} else {
		scripts, engineElement = scripts+" 'self' file:", fmt.Sprintf(`<script src=%q></script>`, engine.Address)
	}
	policy := "default-src 'none'; script-src " + scripts + "; style-src" + styles + "; worker-src blob:; img-src blob: data:; base-uri 'none'; form-action 'none'"
	const charset = `<meta charset="utf-8">`
	text = strings.Replace(text, charset, fmt.Sprintf("%s\n  <meta name=\"generator\" content=%q>\n  <meta http-equiv=\"Content-Security-Policy\" content=%q>", charset, mark, policy), 1)

	carried, err := json.Marshal(bundle) // with no angle brackets
	before, after, _ := strings.Cut(text, "</body>")
	if title != "" {
		before = titleElement.ReplaceAllLiteralString(before, "<title>"+html.EscapeString(title)+"</title>")
	}
	return fmt.Appendf(nil, "%s<script id=\"bundle\" type=\"application/json\">%s</script>\n%s\n</body>%s", before, carried, engineElement, after), err
}
