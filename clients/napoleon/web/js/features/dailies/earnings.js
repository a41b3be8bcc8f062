// An ended attempt's rank, points and streak, or the reason why it has none.

/** @import {Content} from "../../lib/html.js" */
/** @import {Daily, Variant} from "../../types.js" */
/** @import {Table} from "../table/table.js" */
import { copy } from "../../lib/dialog.js";
import { count } from "../../lib/format.js";
import { button, html } from "../../lib/html.js";
import { showLive } from "../../net/live.js";
import { figures } from "../lists/lists.js";
import { shareText } from "./attempt.js";
import { HOLD_REASONS } from "./hold.js";

/** @param {Table} table @param {(earnings: Content) => void} draw @param {AbortSignal} signal */
export function followEarnings({ feed, variant }, draw, signal) {
  const { date, player } = feed.view;
  return showLive(signal, async (live) => {
    const [{ daily }, profile] = await Promise.all([
      live.follow("daily", { variant: variant.id, date, bots: player.bot }),
      live.optional(live.get(`players/${player.id}`)),
    ]);
    draw(earnings(daily, variant, profile?.streak.current));
  });
}

/** @param {Daily} daily @param {Variant} variant @param {number} [streak] */
function earnings(daily, variant, streak) {
  const { you, total } = daily;
  const row = (/** @type {Content} */ content) => html`<div class="earnings" role="status">${content}</div>`;
  if (!you || you.voided) return null;
  if (you.excluded) return row(html`<p>Not ranked: the host has taken you out of the standings.</p>`);
  if (you.held)
    return row(
      html`<p>
        <strong>Held for review.</strong> ${you.hold_reason && HOLD_REASONS[you.hold_reason]} You can ask for
        a review under Standings.
      </p>`,
    );
  const text = shareText(daily, you, variant);
  return row([
    figures([
      ["Rank", you.rank ? html`${you.rank}<small>/${total}</small>` : "…"],
      ["Points", you.rank ? you.points : "…"],
      ["Streak", streak === undefined ? "…" : count(streak, "day")],
    ]),
    button("Share", () => share(text), { class: "gold" }),
  ]);
}

/** By the device's own sheet on a phone or tablet, and otherwise by the clipboard. @param {string} text */
async function share(text) {
  if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return copy(text, "result");
  await navigator
    .share({ text })
    .catch((error) => (error.name === "AbortError" ? undefined : copy(text, "result")));
}
