// Calls a player back to a race that is starting. Every tab follows all their coming races.

/** @import {Race} from "../../types.js" */
import { sitePath } from "../../lib/address.js";
import { callReader } from "../../lib/attention.js";
import { ask } from "../../lib/dialog.js";
import { Emitter, every } from "../../lib/emitter.js";
import { isLive } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { toast } from "../../lib/messages.js";
import { navigate, router } from "../../lib/router.js";
import { inTab, onDevice } from "../../lib/storage.js";
import { connection } from "../../net/connection.js";
import { isMe } from "../../net/identity.js";
import { localTime, ownRaces } from "./races.js";

const NOTICE_MS = 15_000;
/** Nothing announces a race that was entered on another device. */
const POLL_MS = 60_000;

/** Kept across reloads, since one may span the start. @type {Set<string>} */
const awaited = new Set();
/** Those whose call the player has answered. @type {Set<string>} */
const answered = new Set();

const news = new Emitter();

/** Calls `changed` when a coming race of the player's is entered, left, moved, filled, started or called off. @param {() => unknown} changed @param {AbortSignal} signal */
export const onOwnRaceChange = (changed, signal) => news.on("change", changed, signal);

const save = () => inTab.set("races", awaited.size ? [...awaited] : null);

/** @param {Race} race */
export const myEntry = (race) => race.entrants.find(({ player }) => isMe(player));

/** @param {Race} race */
const isAhead = ({ status }) => status === "open" || status === "starting";

/** Tells this tab and the others. @param {Race} race */
export function noteEntry(race) {
  if (!myEntry(race) || !isAhead(race) || awaited.has(race.id)) return;
  onDevice.set("entered", [race.id, connection.now()]);
  awaitStart(race.id);
}

/** @param {string} id A race that the player has entered. */
function awaitStart(id) {
  if (awaited.has(id)) return;
  awaited.add(id);
  save();
  const waiting = new AbortController();
  const stop = () => {
    waiting.abort();
    awaited.delete(id);
    save();
  };
  const answer = () => (answered.add(id), stop());
  const go = () => sitePath(location) === `/race/${id}` || navigate(`/race/${id}`);
  /** @type {Race | undefined} */
  let race;
  let [called, asking] = [false, false];
  /** A change of page closes every dialog, which is no answer. */
  let interrupted = false;

  function check() {
    if (!race) return;
    const mine = myEntry(race);
    const path = sitePath(location) ?? "";
    const present = [`/race/${id}`, `/game/${mine?.game}`].includes(path);
    const running = race.status === "running";
    // After a move, the player has found the race in some other tab.
    if (!mine || race.status === "finished" || mine.moves || (running && !isLive(mine.status))) return stop();
    const imminent = race.scheduled && connection.now() > (race.starts_at ?? 0) - NOTICE_MS;
    if (race.status === "open" && !imminent) return void (called = false);
    const title = running ? "Your race has started" : "Your race is starting";
    if (!called) callReader(title, `${id} ${race.starts_at}`, go, waiting.signal);
    called = true;
    if (running && present && !document.hidden) return stop();
    if (present || asking || document.hidden || path.startsWith("/projector/")) return;
    [asking, interrupted] = [true, false];
    ask(title, html`<p>Its clock does not wait for you.</p>`, "Go to the race", () => {}).then(
      () => ((asking = false), go()),
      () => (interrupted ? (asking = false) : answer()),
    );
    const dialog = document.querySelector(`dialog[aria-label="${title}"]`);
    waiting.signal.addEventListener("abort", () => /** @type {HTMLDialogElement} */ (dialog).close());
  }

  const accept = (/** @type {{race: Race}} */ { race: latest }) => {
    if (latest.id !== id) return;
    if (race && latest.abandoned) toast("a race that you had entered has been called off");
    else if (race && latest.status === "open" && latest.starts_at !== race.starts_at)
      toast(`your race has been moved to ${localTime(latest.starts_at ?? 0)}`);
    if (JSON.stringify(race) !== JSON.stringify(latest)) news.emit("change");
    race = latest;
    check();
  };
  router.on("visit", () => (asking ? (interrupted = true) : check()), waiting.signal);
  every(1000, check, waiting.signal);
  connection.follow("race", { race: id }, accept, waiting.signal).catch(stop);
}

export function resumeReminders() {
  const look = () =>
    ownRaces().then(
      (races) => races.forEach((race) => isAhead(race) && !answered.has(race.id) && awaitStart(race.id)),
      () => {},
    );
  for (const id of inTab.get("races") ?? []) awaitStart(id);
  for (const event of ["open", "identity"]) connection.on(event, look);
  addEventListener("storage", ({ key }) => key === "napoleon.entered" && look());
  setInterval(() => connection.online && look(), POLL_MS);
}
