/** @import {Play} from "../table/playing.js" */
import { html, when } from "../../lib/html.js";
import { connection } from "../../net/connection.js";
import { statusOf } from "../../rules/referee.js";
import { rewindButton } from "./rewind.js";

const PAUSE_MS = 700;

/**
 * When the player pauses, asks whether any move still leads on. Says so if none does, or if the solver
 * has called the position lost, and offers the way back.
 * @param {Play} play
 */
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

  const blocked = () => statusOf(table.variant, table.frame.piles) === "blocked";
  const confirmed = () => table.frame === feed.latest;
  const stuck = () => blocked() || (confirmed() && stuckAt && !feed.changedAfter(stuckAt));
  const lost = () => confirmed() && feed.latest.event.verdict === "lost";
  function notice() {
    const [casual, moved] = [feed.view.mode === "casual", table.frame.made];
    const cause = blocked() ? "No move is left." : "No moves can bring another card home.";
    const text = stuck()
      ? html`<strong>You are stuck.</strong> ${cause}`
      : html`<strong>This ${moved ? "position" : "deal"} cannot be won.</strong>`;
    const advice = !casual ? "Undo, or resign to enter your result." : moved ? "" : "Try another deal.";
    return html`<div class="notice">
      <p>${text} ${advice}</p>
      ${when(casual && moved, () => rewindButton(queue))}
    </div>`;
  }
  table.add("notices", () => when(stuck() || lost(), notice), signal);
}
