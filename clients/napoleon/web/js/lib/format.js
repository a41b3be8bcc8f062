/** @import {Status} from "../types.js" */

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export const sentence = (text) => capital(text) + (/[.!?…]$/.test(text) ? "" : ".");

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** Such as 4:07 or 1:02:33. @param {number} ms */
export function duration(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  const two = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** Writes out a YYYY-MM-DD as it stands, in any time zone. @param {string} date @param {Intl.DateTimeFormatOptions} [parts] */
export const longDate = (date, parts = { day: "numeric", month: "long", year: "numeric" }) =>
  new Date(date).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });

/** Such as "3 May", with the year unless it is this year. @param {number} at @param {number} now */
export function shortDate(at, now) {
  const year = new Date(at).getFullYear() === new Date(now).getFullYear() ? undefined : "numeric";
  return new Date(at).toLocaleDateString("en-GB", { day: "numeric", month: "short", year });
}

/** @type {Record<Status, string>} */
export const STATUS = {
  playing: "Playing",
  blocked: "Playing",
  won: "Won",
  resigned: "Resigned",
  expired: "Out of time",
};

/** @param {Status | null} status */
export const isLive = (status) => status === "playing" || status === "blocked";
