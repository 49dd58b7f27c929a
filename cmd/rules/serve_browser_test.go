package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// startBrowser starts headless Chromium, which can reach only this computer.
func startBrowser(t *testing.T) context.Context {
	var program string
	for _, name := range []string{"google-chrome", "chromium-browser", "chromium"} {
		if path, err := exec.LookPath(name); err == nil {
			program = path
		}
	}
	if program == "" && deep() {
		t.Fatal("RULES_DEEP=1 needs chromium on the PATH")
	} else if program == "" {
		t.Skip("the page is not tested, as there is no chromium on the PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.WindowSize(1200, 900),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, closeBrowser := chromedp.NewContext(ctx)
	t.Cleanup(closeBrowser)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// A tab shows a page of a site. Anything that it writes to the console fails the test.
type tab struct {
	*testing.T
	ctx context.Context

	mu      sync.Mutex
	console []string
	offline bool // the server has been stopped, so failed connections may be reported at any later time
}

func openTab(t *testing.T, browser context.Context, url string, options ...chromedp.ContextOption) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser, options...)
	p := &tab{T: t, ctx: ctx}
	p.do()
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err == nil {
				p.mu.Lock()
				p.console = append(p.console, message.String())
				p.mu.Unlock()
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		messages := slices.DeleteFunc(p.takeConsole(), func(m string) bool { return p.offline && strings.Contains(m, "net::ERR_") })
		if len(messages) > 0 {
			t.Errorf("the console has:\n%s", strings.Join(messages, "\n"))
		}
	})
	p.do(chromedp.Navigate(url))
	p.settle()
	return p
}

func (p *tab) takeConsole() (messages []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	messages, p.console = p.console, nil
	return messages
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

func evaluateIn[T any](p *tab, format string, args ...any) T {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...)))
	if err != nil {
		p.Fatal(err)
	}
	return value
}

// until waits for a condition in JavaScript to hold, if need be on a page that is yet to load.
func (p *tab) until(format string, args ...any) {
	p.Helper()
	condition := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if holds, _ := chromedp.Run(p.ctx, chromedp.Evaluate[bool]("Boolean("+condition+")")); holds {
			return
		}
	}
	p.Fatalf("waited in vain for %s on the page:\n%s\n%s", condition, evaluateIn[string](p, "location.href"), p.text("body"))
}

func (p *tab) settle() {
	p.Helper()
	p.until(`document.readyState === "complete" && !document.querySelector("[aria-busy=true]")`)
}

func (p *tab) text(selector string) string {
	p.Helper()
	return evaluateIn[string](p, "document.querySelector(%q).innerText", selector)
}

// shows waits for an element to be visible and to have the text in it.
func (p *tab) shows(selector, text string) {
	p.Helper()
	p.until("[...document.querySelectorAll(%q)].some((e) => e.checkVisibility() && e.textContent.includes(%q))", selector, text)
}

// middle returns where the first element with the text is, having scrolled to it.
func (p *tab) middle(selector, text string) (x, y float64) {
	p.Helper()
	p.shows(selector, text)
	at := evaluateIn[[]float64](p, `(() => {
		const e = [...document.querySelectorAll(%q)].find((e) => e.checkVisibility() && e.textContent.includes(%q));
		e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})()`, selector, text)
	return at[0], at[1]
}

func pointSelector(name string) string { return "[data-point=" + name + "]" }

// touch clicks on points with the mouse.
func (p *tab) touch(points ...string) {
	p.Helper()
	for _, point := range points {
		p.do(chromedp.MouseClickXY(p.middle(pointSelector(point), "")))
		p.settle()
	}
}

func (p *tab) drag(from, to string) {
	p.Helper()
	x0, y0 := p.middle(pointSelector(from), "")
	x1, y1 := p.middle(pointSelector(to), "")
	p.do(chromedp.DragAndDropXY(x0, y0, x1, y1))
	p.settle()
}

// press clicks on a button or a heading that opens.
func (p *tab) press(label string) {
	p.Helper()
	p.do(chromedp.MouseClickXY(p.middle("button, summary", label)))
	p.settle()
}

// choose sets a field of a form.
func (p *tab) choose(selector, value string) {
	p.Helper()
	evaluateIn[bool](p, `Object.assign(document.querySelector(%q), {value: %q}).dispatchEvent(new Event("change"))`, selector, value)
	p.settle()
}

// list returns the results of an expression in e for the elements that fit, with spaces between them.
func (p *tab) list(selector, expression string) string {
	p.Helper()
	return evaluateIn[string](p, `[...document.querySelectorAll(%q)].map((e) => %s).join(" ")`, selector, expression)
}

func (p *tab) turns() string {
	p.Helper()
	return p.list("#turns li + li", "e.textContent")
}

// marked returns the points that have a class, such as "target".
func (p *tab) marked(class string) string {
	p.Helper()
	return strings.Join(slices.Sorted(strings.FieldsSeq(p.list(".point."+class, "e.dataset.point"))), " ")
}

func (p *tab) equal(what, got, want string) {
	p.Helper()
	if got != want {
		p.Fatalf("%s: got %q, want %q; the page says:\n%s", what, got, want, p.text("#prompt"))
	}
}
