/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;
let wanted = false;

/**
 * Keeps the screen on, where the browser can.
 * @param {boolean} on
 */
export function keepScreenOn(on) {
  wanted = on;
  if (on && !document.hidden) {
    lock ??= navigator.wakeLock?.request().catch(() => undefined);
  } else {
    lock?.then((sentinel) => sentinel?.release());
    lock = undefined;
  }
}

// A hidden page loses its lock.
document.addEventListener("visibilitychange", () => keepScreenOn(wanted));
