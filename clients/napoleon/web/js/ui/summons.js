/** @import {Race} from "../types.js" */
import { connection } from "../net/connection.js";
import { isMe } from "../net/identity.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { complain } from "./messages.js";
import { navigate } from "./router.js";

/** Races that the player has entered, and whose page they have left. @type {Map<string, AbortController>} */
const awaited = new Map();

/** @param {Race} race */
export const myEntry = (race) => race.entrants.find(({ player }) => isMe(player));

/** Calls the player back from any other page when a race starts. @param {string} id */
export function awaitStart(id) {
  const waiting = new AbortController();
  awaited.set(id, waiting);
  const hear = (/** @type {{race: Race}} */ { race }) => {
    if (race.id !== id || (race.status === "open" && myEntry(race))) return;
    stopAwaiting(id);
    if (race.status === "finished" || !myEntry(race)) return;
    const text = h("p", "", "Its clock does not wait for you.");
    ask("Your race is starting", [text], "Go to the race", () => navigate(`/race/${id}`)).catch(complain);
  };
  connection.follow("race", { race: id }, hear, waiting.signal).catch(complain);
}

/** @param {string} id */
export function stopAwaiting(id) {
  awaited.get(id)?.abort();
  awaited.delete(id);
}
