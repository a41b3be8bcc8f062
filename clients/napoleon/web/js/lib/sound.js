// Sounds, made in code so that nothing has to be fetched.

import { settings } from "./settings.js";

/** Each note is a pitch in hertz, and when it begins and how long it rings, in seconds. */
const SOUNDS = {
  start: [
    [523, 0, 0.2],
    [659, 0.15, 0.2],
    [784, 0.3, 0.5],
  ],
};
const VOLUME = 0.2;

/** @type {AudioContext | undefined} */
let context;

/** Says whether it was played. A browser allows no sound before the first click or key. @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (!settings().sound || navigator.userActivation?.hasBeenActive === false) return false;
  context ??= new AudioContext();
  context.resume();
  for (const [frequency, delay, length] of SOUNDS[name]) {
    const [tone, volume] = [new OscillatorNode(context, { frequency }), new GainNode(context)];
    const at = context.currentTime + delay;
    volume.gain.setValueAtTime(VOLUME, at).exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(volume).connect(context.destination);
    tone.start(at);
    tone.stop(at + length);
  }
  return true;
}
