const TICK_MS = 500;
const LONGEST_WAKING_GAP_MS = 3000;

/**
 * Calls back whenever the page may have missed something: it was hidden, the
 * network changed, or the device slept, which may show only as a gap in timers.
 * @param {() => void} wake
 */
export function onWake(wake) {
  addEventListener("online", wake);
  addEventListener("offline", wake);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  document.addEventListener("visibilitychange", () => document.hidden || wake());

  let lastTick = Date.now();
  setInterval(() => {
    const gap = Date.now() - lastTick;
    lastTick += gap;
    if (gap > LONGEST_WAKING_GAP_MS && !document.hidden) wake();
  }, TICK_MS);
}
