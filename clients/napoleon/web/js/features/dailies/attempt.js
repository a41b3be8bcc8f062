// The card at the top of a daily's page: the viewer's own attempt, or the way to begin one.

/** @import {Daily, Entry, Variant} from "../../types.js" */
import { fullUrl } from "../../lib/address.js";
import { copy } from "../../lib/dialog.js";
import { count, duration, isLive } from "../../lib/format.js";
import { button, html, link, when } from "../../lib/html.js";
import { connection } from "../../net/connection.js";
import { signedOutCard } from "../account/refused.js";
import { dealPath } from "../deals/deals.js";
import { banner, cardsBrought } from "../lists/lists.js";
import { holdCard } from "./hold.js";

const TERMS =
  "It can be won. You get one attempt, with undo but no hints. Most cards home ranks first, then fewest moves, then time.";

/** @param {Daily} daily @param {Variant} variant @param {() => unknown} begin */
export function attemptCard(daily, variant, begin) {
  const { you, closed, deal, line, date, par } = daily;
  const casual = when(closed, () =>
    link(dealPath(variant.id, deal), "Play it as a casual game", `button ${you ? "ghost" : "gold"}`),
  );
  const solution = when(line?.length, () =>
    link(`/solution/${variant.id}/${date}`, "Watch the winning line", "button ghost"),
  );
  const footer = when(
    par,
    () =>
      html`<p>
        <strong>Par: ${count(Number(par), "move")}.</strong> Par is the shortest win known, not a proven
        minimum.
      </p>`,
  );
  /** @type {typeof banner} */
  const card = (title, text, actions) => banner(title, text, [actions, casual, solution], footer);

  if (!you) {
    if (closed) return card("This day has closed", "Its deal and every replay are now open to all.");
    if (connection.now() < daily.ends_at)
      return (
        signedOutCard() ??
        card("One deal for everyone", TERMS, button("Play today's deal", begin, { class: "gold" }))
      );
    const today = link(`/daily/${variant.id}`, "Today's deal", "button gold");
    return card("This day has ended", "Attempts under way may still be finished.", today);
  }
  const replay = link(`/game/${you.game}`, "Replay", "button ghost");
  if (you.voided)
    return card("Your attempt was voided", "The host has taken it out of the standings.", replay);
  if (you.excluded && !isLive(you.status))
    return card("Your attempt is not ranked", "The host has taken you out of the standings.", replay);
  if (you.held) return holdCard(you, replay);
  if (isLive(you.status) && !closed)
    return card(
      "Your attempt is under way",
      "Your clock is running.",
      link(`/game/${you.game}`, "Resume", "button gold"),
    );
  const text = shareText(daily, you, variant);
  const title =
    (you.status === "won" ? "You won" : `You ${cardsBrought(you.home, you.moves)}`) +
    (you.rank ? `, rank ${you.rank} of ${daily.total}` : "");
  const share = button("Copy result", () => copy(text, "result"), { class: "gold" });
  return card(title, html`<pre>${text}</pre>`, [share, replay]);
}

/** Only figures that the standings show anyway: no card, move or deal number. @param {Daily} daily @param {Entry} you @param {Variant} variant */
export function shareText({ date, total, par }, { home, moves, ms, rank, points }, variant) {
  const filled = Math.floor((10 * (home ?? 0)) / variant.cards);
  return [
    `${variant.name} daily, ${date}`,
    `${"🟩".repeat(filled)}${"⬜".repeat(10 - filled)} ${home}/${variant.cards}${points === null ? "" : ` · ${count(points, "point")}`}`,
    `${count(moves ?? 0, "move")}${par ? ` (par ${par})` : ""} · ${duration(ms ?? 0)}${rank ? ` · rank ${rank} of ${total}` : ""}`,
    fullUrl(`/daily/${variant.id}/${date}`),
  ].join("\n");
}
