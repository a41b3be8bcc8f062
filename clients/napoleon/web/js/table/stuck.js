/** @import {Play} from "./playing.js" */
import { connection } from "../net/connection.js";
import { html, when } from "../ui/html.js";

const PAUSE_MS = 700;

/** When the player pauses, asks whether any move still leads on, and says so if none does. @param {Play} play */
export function noticeStuck({ table, queue, signal }) {
  const { feed } = table;
  /** The `seq` last asked about, and the one at which the server found no way on. */
  let [askedAt, stuckAt] = [0, 0];
  let timer = 0;
  async function check() {
    if (signal.aborted || !queue.idle || askedAt === feed.frames.length) return;
    askedAt = feed.frames.length;
    const reply = await connection.insist("stuck", { game: feed.id }, signal).catch(() => null);
    if (!reply?.stuck) return;
    stuckAt = reply.seq;
    table.redraw();
  }
  const checkLater = () => {
    clearTimeout(timer);
    timer = setTimeout(check, PAUSE_MS);
  };
  table.on("show", checkLater, signal);

  const stuck = () =>
    table.frame === feed.latest && (feed.status === "blocked" || (stuckAt && !feed.changedAfter(stuckAt)));
  function notice() {
    const cause = feed.status === "blocked" ? "No move is left." : "No moves can bring another card home.";
    const advice =
      feed.view.mode === "casual" ? "Undo, or restart the deal." : "Undo, or resign to enter your result.";
    return html`<p class="notice"><strong>You are stuck.</strong> ${cause} ${advice}</p>`;
  }
  table.add("notices", () => when(stuck(), notice), signal);
}
