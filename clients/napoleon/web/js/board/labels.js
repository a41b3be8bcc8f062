// The name over each pile, which is the one that hints and messages use.
/** @import {Variant} from "../types.js" */
/** @import {Frame} from "../game/frames.js" */
import { pileName } from "../game/words.js";
import { capital } from "../lib/format.js";
import { icon } from "../lib/html.js";

/** Widths of a label's text in ems, overestimated so that it is never cut off. */
const [LETTER, ICON, GAP] = [0.56, 1.3, 0.3];

/**
 * The fullest label that fits.
 * @param {Variant} variant @param {Frame} frame @param {string} name @param {number} room In ems.
 */
export function pileLabel(variant, frame, name, room) {
  const kind = variant.piles[name];
  const size = frame.piles[name].length;
  const full = capital(pileName(variant, name));
  const number = /\d+$/.exec(full)?.[0];
  const builds = variant.foundations[name]?.builds ?? frame.direction;
  const holdsLock = size > 0 && frame.locked.some((cell) => variant.locks[cell].piles.includes(name));
  const arrow = builds === "up" || builds === "down" ? builds : "either";
  const sign = kind === "foundation" ? arrow : holdsLock ? "key" : null;
  const texts = [
    ...(size && (kind === "heap" || kind === "stock") ? [`${full} (${size})`, `${full} ${size}`] : []),
    full,
    ...(kind === "foundation" ? [`Found. ${number}`] : kind === "reserve" ? [`Res. ${number}`] : []),
  ];
  // If all foundations build one way, the line above the board says so, and the label drops its arrow.
  const oneWay = new Set(Object.values(variant.foundations).map((each) => each.builds)).size === 1;
  const signFirst = sign && !(kind === "foundation" && oneWay);
  const fits = (/** @type {string} */ text, /** @type {unknown} */ signed) =>
    text.length * LETTER + (signed ? ICON : GAP) <= room;
  const shortest = kind === "row" ? String(number) : number ? full[0] + number : full;
  const text = texts.find((text) => fits(text, signFirst)) ?? shortest;
  return [sign && fits(text, true) ? icon(sign) : null, text];
}
