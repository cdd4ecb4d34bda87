/** @type {Promise<WakeLockSentinel | void> | undefined} The lock that is held or asked for. */
let lock;
let wanted = false;

/**
 * Keeps the screen on, where the browser can.
 * @param {boolean} on
 */
export function keepScreenOn(on) {
  wanted = on;
  if (on && !document.hidden) {
    lock ??= request();
  } else {
    lock?.then((sentinel) => sentinel?.release());
    lock = undefined;
  }
}

/** A lock that is refused or taken away is forgotten, so that it is asked for again. */
function request() {
  const forget = () => {
    if (lock === asked) lock = undefined;
  };
  const asked = navigator.wakeLock?.request().then((sentinel) => Object.assign(sentinel, { onrelease: forget }), forget);
  return asked;
}

// A hidden page loses its lock, and Safari grants one only after a tap.
for (const type of ["visibilitychange", "click"]) document.addEventListener(type, () => keepScreenOn(wanted));
