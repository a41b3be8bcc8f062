// Calls a player back to a race that starts while they are on another page. The races are kept across reloads.

/** @import {Race} from "../../types.js" */
import { sitePath } from "../../lib/address.js";
import { ask } from "../../lib/dialog.js";
import { every } from "../../lib/emitter.js";
import { isLive } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { navigate, router } from "../../lib/router.js";
import { inTab } from "../../lib/storage.js";
import { connection } from "../../net/connection.js";
import { isMe } from "../../net/identity.js";

const NOTICE_MS = 15_000;

/** @type {Set<string>} */
const awaited = new Set();

const save = () => inTab.set("races", awaited.size ? [...awaited] : null);

/** @param {Race} race */
export const myEntry = (race) => race.entrants.find(({ player }) => isMe(player));

/** @param {string} id A race that the player has entered. */
export function awaitStart(id) {
  if (awaited.has(id)) return;
  awaited.add(id);
  save();
  const waiting = new AbortController();
  const stop = () => {
    waiting.abort();
    awaited.delete(id);
    save();
  };
  /** @type {Race | undefined} */
  let race;
  let asking = false;
  /** A change of page closes every dialog, which is no answer. */
  let interrupted = false;

  function check() {
    if (!race || asking) return;
    const mine = myEntry(race);
    const present = [`/race/${id}`, `/game/${mine?.game}`].includes(sitePath(location) ?? "");
    const running = race.status === "running";
    if (!mine || race.status === "finished" || (running && (present || !isLive(mine.status)))) return stop();
    const imminent = race.scheduled && connection.now() > (race.starts_at ?? 0) - NOTICE_MS;
    if (present || (race.status === "open" && !imminent)) return;
    [asking, interrupted] = [true, false];
    const title = running ? "Your race has started" : "Your race is starting";
    ask(title, html`<p>Its clock does not wait for you.</p>`, "Go to the race", stop).then(
      () => navigate(`/race/${id}`),
      () => (interrupted ? (asking = false) : stop()),
    );
  }

  const accept = (/** @type {{race: Race}} */ push) => {
    if (push.race.id !== id) return;
    race = push.race;
    check();
  };
  router.on("visit", () => (asking ? (interrupted = true) : check()), waiting.signal);
  every(1000, check, waiting.signal);
  connection.follow("race", { race: id }, accept, waiting.signal).catch(stop);
}

export function resumeReminders() {
  for (const id of inTab.get("races") ?? []) awaitStart(id);
}
