import { Preference } from "../common/preference.js";

export const sound = new Preference("sound", true);

/** @type {AudioContext | undefined} */
let audio;

/** Plays a short, quiet note. Browsers allow none before the first tap. */
export function playMoveSound() {
  if (!sound.on || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  const now = audio.currentTime;
  const volume = new GainNode(audio, { gain: 0.08 });
  volume.gain.exponentialRampToValueAtTime(0.001, now + 0.15);
  const note = new OscillatorNode(audio, { frequency: 520 });
  note.connect(volume).connect(audio.destination);
  note.start(now);
  note.stop(now + 0.15);
}
