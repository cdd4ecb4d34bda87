package browsertest

import (
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// doubleTapGap is the time between the halves of a double tap.
const doubleTapGap = 180 * time.Millisecond

// control gives an expression for the shown control that is named label, or else whose name starts with it.
func control(label string) string {
	return js(`(label => {
		const shown = [...document.querySelectorAll(":is(dialog[open], body:not(:has(dialog[open]))) :is(button, a, label)")]
			.filter(e => e.checkVisibility());
		const name = e => (e.ariaLabel ?? e.textContent).trim();
		return shown.find(e => name(e) === label) ?? shown.find(e => name(e).startsWith(label));
	})(%s)`, label)
}

// press clicks or taps the control whose name starts with label, once it can be pressed.
func (tab *tab) press(label string) {
	tab.t.Helper()
	tab.pressElement(control(label))
}

// pressElement is like press, for the element that an expression gives. After a
// link it waits for the next page, or the next step could act on the old one.
func (tab *tab) pressElement(expression string) {
	tab.t.Helper()
	point := tab.aim(expression)
	if tab.touch {
		run(tab, chromedp.TapXY(point[0], point[1]))
	} else {
		run(tab, chromedp.MouseClickXY(point[0], point[1]))
	}
	await(tab, "window.leaving === true", false)
}

// pressEnter uses the control that has the focus, once that would not count as a double press.
func (tab *tab) pressEnter() {
	tab.t.Helper()
	tab.aim("document.activeElement")
	tab.typeKeys(kb.Enter)
}

// aim returns the middle of an element, once it can be pressed.
func (tab *tab) aim(expression string) [2]float64 {
	tab.t.Helper()
	await(tab, pressable(expression)+" !== null", true)
	return eval[[2]float64](tab, "pressPoint")
}

// pressable gives an expression for an element, which is null while the element
// is covered or the tap guard would drop a tap on it.
func pressable(expression string) string {
	return `(() => {
		const element = ` + expression + `;
		if (document.readyState !== "complete" || !element) return null;
		if (!window.tapGuard) {
			import(document.querySelector("script[src$='tap-guard.js']").src).then(module => window.tapGuard = module);
			return null;
		}
		element.scrollIntoView({block: "nearest"});
		dispatchEvent(new Event("scroll")); // which would otherwise wait for the next frame
		const box = element.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
		window.pressPoint = [x, y];
		window.leaving = element.matches("a[href]:not([download], [target], [href^='#'])");
		const control = element.closest("label") ?? element;
		const ready = element.contains(document.elementFromPoint(x, y)) && tapGuard.takesTap(control, new Event("").timeStamp - 5, {x, y});
		return ready ? element : null;
	})()`
}

// tapAt touches a point, whatever is there, and waits until the page has had any click.
// The touch is dated, so a slow machine does not change the time between two of them.
func (tab *tab) tapAt(point [2]float64, when time.Time) {
	tab.t.Helper()
	eval[chromedp.Void](tab, js(`window.touching = !document.elementFromPoint(...%s).disabled;
		addEventListener("click", () => window.touching = false, {capture: true, once: true})`, point))
	stamp := input.TimeSinceEpoch(float64(when.UnixMicro()) / 1e6)
	call(tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{
		Type: input.DispatchTouchEventTypeTouchStart, TouchPoints: []*input.TouchPoint{{X: point[0], Y: point[1]}}, Timestamp: stamp,
	})
	call(tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{
		Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}, Timestamp: stamp,
	})
	await(tab, "window.touching === true", false)
}

// doubleTap touches a control twice. Between the touches, the page does what the first one asked: settled waits for that.
func (tab *tab) doubleTap(label string, settled func()) {
	tab.t.Helper()
	point := tab.aim(control(label))
	first := time.Now()
	tab.tapAt(point, first)
	settled()
	tab.tapAt(point, first.Add(doubleTapGap))
}
