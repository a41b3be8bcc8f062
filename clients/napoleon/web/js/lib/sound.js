// Sounds and vibration. The sounds are made in code, so that nothing has to be fetched.

import { settings } from "./settings.js";

/**
 * A note is a pitch in hertz, and when it begins and how long it rings, in seconds.
 * `pulses` are milliseconds of vibration and of rest, in turn.
 */
// prettier-ignore
const CUES = {
  pick: { volume: 0.04, pulses: [6], notes: [[740, 0, 0.04]] },
  place: { volume: 0.08, pulses: [12], notes: [[247, 0, 0.07], [494, 0, 0.03]] },
  home: { volume: 0.05, pulses: [10, 40, 10], notes: [[784, 0, 0.12], [1175, 0.06, 0.22]] },
  refusal: { volume: 0.08, pulses: [30, 50, 30], notes: [[233, 0, 0.1], [196, 0.1, 0.16]] },
  win: { volume: 0.08, pulses: [40, 60, 40, 60, 140],
    notes: [[587, 0.2, 0.2], [784, 0.34, 0.2], [988, 0.48, 0.2], [784, 0.66, 0.9], [1175, 0.66, 0.9]] },
  start: { volume: 0.2, pulses: [120, 80, 120], notes: [[523, 0, 0.2], [659, 0.15, 0.2], [784, 0.3, 0.5]] },
};
/** In seconds. A note that begins at full volume clicks. */
const ATTACK = 0.004;

/** @type {AudioContext | undefined} */
let context;

export const canVibrate = () => "vibrate" in navigator;

/**
 * Sounds and vibrates, as the settings allow. A browser allows neither before the first click or key.
 * Says whether there was a sound. @param {keyof typeof CUES} name
 */
export function playCue(name) {
  if (navigator.userActivation?.hasBeenActive === false) return false;
  const { volume, pulses, notes } = CUES[name];
  const { sound, vibration } = settings();
  if (vibration && canVibrate()) navigator.vibrate(pulses);
  // Safari's Lockdown Mode has no Web Audio.
  if (!sound || !window.AudioContext) return false;
  context ??= new AudioContext();
  // The device may be busy, as during a call.
  context.resume().catch(() => {});
  for (const [frequency, delay, length] of notes) {
    const [tone, level] = [new OscillatorNode(context, { frequency }), new GainNode(context, { gain: 0 })];
    const at = context.currentTime + delay;
    level.gain.setValueAtTime(0, at);
    level.gain.linearRampToValueAtTime(volume, at + ATTACK);
    level.gain.exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(level).connect(context.destination);
    tone.start(at);
    tone.stop(at + length);
  }
  return true;
}
