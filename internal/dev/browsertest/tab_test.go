package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

// A tab is one page that a person uses. Its methods end the test if they fail.
type tab struct {
	t         *testing.T
	name      string
	browser   *browser
	ctx       context.Context
	close     func()
	touch     bool
	tolerated []string
}

func attempt[T any](tab *tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(tab.ctx, testbed.Timeout)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func run[T any](tab *tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	result, err := attempt(tab, action)
	if err != nil {
		tab.t.Fatalf("%s: %v", tab.name, err)
	}
	return result
}

// call sends a DevTools command.
func call[P, R any](tab *tab, command cdp.Command[P, R], params P) R {
	tab.t.Helper()
	return run(tab, func(ctx context.Context, target *chromedp.Target) (R, error) {
		return cdp.Call(ctx, target, command, params)
	})
}

// eval returns the value of a JavaScript expression, awaiting it if need be.
func eval[T any](tab *tab, expression string) T {
	tab.t.Helper()
	return run(tab, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// js fills each %s of a script with a value, as a literal.
func js(script string, values ...any) string {
	literals := make([]any, len(values))
	for i, value := range values {
		literal, err := json.Marshal(value)
		if err != nil {
			panic(err)
		}
		literals[i] = literal
	}
	return fmt.Sprintf(script, literals...)
}

// await waits for an expression to have the wanted value, across navigations.
func await[T comparable](tab *tab, expression string, want T) {
	tab.t.Helper()
	for deadline := time.Now().Add(testbed.Timeout); ; time.Sleep(25 * time.Millisecond) {
		got, err := attempt(tab, chromedp.Evaluate[T](expression))
		if err == nil && got == want {
			return
		}
		if time.Now().After(deadline) {
			tab.t.Fatalf("%s: %s\nis %#v (error: %v), want %#v. The page says:\n%s",
				tab.name, expression, got, err, want, eval[string](tab, "document.body.innerText"))
		}
	}
}

func (tab *tab) useDesktop() {
	tab.t.Helper()
	run(tab, chromedp.EmulateViewport(1100, 760))
	tab.touch = false
}

func (tab *tab) usePhone() {
	tab.t.Helper()
	tab.useTouchScreen(360, 640)
}

func (tab *tab) useTouchScreen(width, height int64) {
	tab.t.Helper()
	run(tab, chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch))
	tab.touch = true
}

// useScheme sets the colour scheme, and stops animations so that its colours can be measured.
func (tab *tab) useScheme(scheme string) {
	tab.t.Helper()
	call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme},
		{Name: "prefers-reduced-motion", Value: "reduce"},
	}})
}

func (tab *tab) visit(url string) {
	tab.t.Helper()
	run(tab, chromedp.Navigate(url))
}

// goBack waits for the page before, which must have another address.
func (tab *tab) goBack() {
	tab.t.Helper()
	from := tab.url()
	_, _ = attempt(tab, chromedp.Evaluate[chromedp.Void]("history.back()")) // the page may go before it answers
	await(tab, js("location.href === %s", from), false)
}

func (tab *tab) url() string {
	tab.t.Helper()
	return eval[string](tab, "location.href")
}

// sees waits for an element that matches selector to be shown with text in it.
func (tab *tab) sees(selector, text string) {
	tab.t.Helper()
	await(tab, js(`[...document.querySelectorAll(%s)].some(e => e.checkVisibility() && e.textContent.includes(%s))`,
		selector, text), true)
}

// lacks waits until nothing that matches selector is shown.
func (tab *tab) lacks(selector string) {
	tab.t.Helper()
	await(tab, js(`[...document.querySelectorAll(%s)].some(e => e.checkVisibility())`, selector), false)
}

// fill types text over what the shown field that matches selector holds.
func (tab *tab) fill(selector, text string) {
	tab.t.Helper()
	tab.pressElement(js(`[...document.querySelectorAll(%s)].find(e => e.checkVisibility())`, selector))
	await(tab, js(`document.activeElement.matches(%s)`, selector), true)
	eval[chromedp.Void](tab, "document.activeElement.select()")
	call(tab, input.InsertText, input.InsertTextParams{Text: text})
}

func (tab *tab) typeKeys(keys ...string) {
	tab.t.Helper()
	for _, key := range keys {
		run(tab, chromedp.KeyEvent(key))
	}
}
