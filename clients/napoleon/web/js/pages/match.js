/** @import {Race, Visit} from "../types.js" */
import { banner, heading, renderPage } from "../features/lists/lists.js";
import { myEntry } from "../features/races/reminder.js";
import { every } from "../lib/emitter.js";
import { count, duration, isLive } from "../lib/format.js";
import { field, html, link, namedChoices, select } from "../lib/html.js";
import { complain } from "../lib/messages.js";
import { navigate, setTitle } from "../lib/router.js";
import { onDevice } from "../lib/storage.js";
import { connection } from "../net/connection.js";
import { getVariants } from "../net/http.js";
import { asPlayer } from "../net/identity.js";

/** @param {Visit} visit */
export async function show({ root, signal }) {
  setTitle("Race now");
  const variants = await getVariants();
  const games = [["", "Any game"], ...namedChoices(Object.values(variants))];
  let variant = variants[onDevice.get("match")]?.id ?? "";
  let since = 0;
  /** @type {import("../protocol.js").MatchReply} */
  let queue;

  async function join() {
    queue = await asPlayer("match.join", { variant: variant || null }, signal);
    since = Date.now();
    draw();
  }

  /** @param {string} chosen */
  function choose(chosen) {
    onDevice.set("match", (variant = chosen));
    join().catch(complain);
  }

  function draw() {
    const { online, house_bot_after: after } = queue;
    const bot = after === null ? "" : `If nobody comes in ${after} seconds, a house bot races you.`;
    const text = html`<p class="countdown" role="timer">${duration(Date.now() - since)}</p>
      <p>${online > 1 ? `${count(online, "player")} online.` : "Nobody else is online."} ${bot}</p>`;
    const terms = [
      "Five minutes on the same deal, against someone of your strength. ",
      link("/ratings", "Ratings"),
    ];
    const content = [
      heading("Rated race", "Race now", terms),
      html`<div class="stack">
        ${banner("Looking for an opponent", text, link("/", "Stop waiting", "button ghost"))}
        <div class="panel">${field("Game", select("variant", games, variant, choose))}</div>
      </div>`,
    ];
    renderPage(root, content, "narrow");
  }

  /** @param {{race: Race}} push */
  function accept({ race }) {
    const own = myEntry(race);
    if (race.rated && race.status !== "finished" && own && (!own.status || isLive(own.status)))
      navigate(`/race/${race.id}`, { replace: true });
  }

  connection.on("race", accept, signal);
  connection.on("open", () => since && join().catch(complain), signal);
  signal.addEventListener("abort", () => connection.player && connection.tell("match.leave"));
  await join();
  every(250, draw, signal);
}
