// The evidence on attempts at dailies: the held, the reported and the leaders, each with its signals.

/** @import {Audited, ComparedMove, Evidence} from "../../protocol.js" */
import { count, duration, longDate, sentence } from "../../lib/format.js";
import { button, dotted, field, html, link, panel, repeat, svg, switcher, when } from "../../lib/html.js";
import { loadStyle } from "../../lib/style.js";
import { refusedWith } from "../../net/errors.js";
import { getVariants } from "../../net/http.js";
import { figures, playerName, tag } from "../lists/lists.js";
import { act } from "./act.js";

const LISTS = { holds: "Held", today: "Today", week: "Week", month: "Month" };
const REASONS = { too_fast: "too fast", repeated: "repeats a line" };
const FASTEST_MS = 250;

/** @param {number | null} ms */
const pace = (ms) => (ms === null ? "–" : ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`);

/** @returns {import("./listing.js").Part} */
export function results() {
  let [chosen, opened] = ["holds", ""];
  return async (live) => {
    const [variants] = await Promise.all([getVariants(), loadStyle("evidence")]);
    const choose = (/** @type {string} */ wanted) => ((chosen = wanted), live.redraw());
    const reading =
      chosen === "holds" ? live.get("host/holds") : live.get(`host/audit/${encodeURIComponent(chosen)}`);
    let whenEmpty = chosen === "holds" ? "Nothing is held." : "No attempts.";
    const { total, attempts } = await reading.catch((error) => {
      if (!refusedWith(error, "bad_request", "not_found")) throw error;
      whenEmpty = sentence(error.message);
      return { total: 0, attempts: [] };
    });
    const evidence = attempts.some(({ game }) => game === opened)
      ? await live.get(`host/evidence/${opened}`)
      : null;
    /** @param {Audited} attempt */
    function entry(attempt) {
      const own = evidence?.attempt.game === attempt.game ? evidence : null;
      return row(
        attempt,
        variants[attempt.variant].name,
        own,
        () => ((opened = own ? "" : attempt.game), live.redraw()),
      );
    }
    const period = html`<input
      placeholder="2026-12-24, 2026-W52 or 2026-12"
      @change=${(/** @type {any} */ { target }) => choose(target.value.trim() || "holds")}
    />`;
    const content = html`<div class="evidence">
      <p class="quiet">Signals are a reason to look, and prove nothing.</p>
      <ul>
        ${repeat(attempts, ({ game }) => game, entry)}
      </ul>
      ${when(!total, () => html`<p class="empty">${whenEmpty}</p>`)}
      ${when(total > attempts.length, () => html`<p class="quiet">${total - attempts.length} more wait behind these.</p>`)}
      ${field("Another day or season", period)}
    </div>`;
    return panel("Results", switcher(LISTS, chosen, choose), content);
  };
}

/** @param {string} label @param {string} name @param {string} subject */
const action = (label, name, subject) => button(label, () => act(name, subject));

/** @param {Audited} attempt @param {string} variant Its name. @param {Evidence | null} evidence @param {() => void} toggle */
function row(attempt, variant, evidence, toggle) {
  const { game, player, held, voided, excluded } = attempt;
  return html`<li>
    <h3>${link(`/player/${player.id}`, playerName(player))} ${tags(attempt)}</h3>
    <p class="quiet">
      ${dotted([
        link(`/game/${game}`, variant),
        longDate(attempt.date, { day: "numeric", month: "short" }),
        `${attempt.home} home in ${duration(attempt.ms)}`,
      ])}
    </p>
    ${signals(attempt)}
    ${
      evidence && [
        thinkingPlot(evidence.thinking),
        lines(evidence, action("Give up my own attempt", "give-up", game)),
      ]
    }
    <div class="actions">
      ${button(evidence ? "Less" : "Evidence", toggle)}
      ${when(held && !voided, () => action("Release", "release", game))}
      ${voided ? action("Undo the void", "unvoid", game) : action("Void", "void", game)}
      ${excluded ? action("Include player", "include", player.id) : action("Exclude player", "exclude", player.id)}
    </div>
  </li>`;
}

/** @param {Audited} attempt */
const tags = ({ held, reason, appealed, voided, excluded, grounds }) =>
  [
    reason && `${held ? "Held" : "Released"}: ${REASONS[reason]}`,
    held && appealed && "Asks for a review",
    grounds.includes("reported") && "Reported",
    grounds.includes("leader") && "Leader",
    voided && "Voided",
    excluded && "Excluded",
  ].map((text) => (text ? html`${tag(text)} ` : null));

/** @param {Audited} attempt */
function signals({ signals: own }) {
  const past = `${own.past_wins} of ${own.past_attempts} won`;
  return figures([
    ["A command", pace(own.ms_per_command)],
    ["First move", pace(own.ms_to_first_move)],
    ["Undos", own.undos],
    ["Moves / par", `${own.moves} / ${own.par ?? "–"}`],
    ["Earlier line", own.nearest_line ? link(`/game/${own.nearest_line}`, `${own.shared_moves} alike`) : "–"],
    ["A move", pace(own.ms_per_move)],
    ["Usual move", pace(own.past_ms_per_move)],
    ["Their past", own.past_attempts ? past : "–"],
  ]);
}

/** The scale is logarithmic, so that a long pause does not flatten the rest. @param {number[]} thinking */
function thinkingPlot(thinking) {
  if (!thinking.length) return null;
  const longest = Math.max(...thinking);
  const top = (/** @type {number} */ ms) =>
    100 * (1 - Math.log1p(ms / 50) / Math.log1p(Math.max(longest, 5000) / 50));
  const bars = thinking.map((ms, at) => `M${at + 0.1} 100V${Math.min(99, top(ms))}h0.8V100z`).join("");
  const caption = `Thinking time before each of ${count(thinking.length, "command")}. The longest is ${pace(longest)}; the dashes mark ${pace(FASTEST_MS)}.`;
  return html`<figure>
    <svg viewBox="0 0 ${thinking.length} 100" preserveAspectRatio="none" aria-hidden="true">
      ${svg`<path d=${bars} /><path class="limit" d="M0 ${top(FASTEST_MS)}H${thinking.length}" />`}
    </svg>
    <figcaption class="quiet">${caption}</figcaption>
  </figure>`;
}

/** @param {Evidence} evidence @param {unknown} giveUp */
function lines({ attempt, line, nearest_line, nearest_player }, giveUp) {
  const veiled = html`<p>
      While this daily is open, you see others' moves only by giving up your own attempt at it.
    </p>
    ${giveUp}`;
  /** @param {unknown} title @param {ComparedMove[] | null} moves */
  const column = (title, moves) =>
    moves &&
    html`<div>
      <h4>${title}</h4>
      <ol>
        ${moves.map(({ move, shared }) => html`<li>${shared ? html`<mark>${move}</mark>` : move}</li>`)}
      </ol>
    </div>`;
  return html`${when(
    line,
    () =>
      html`<div class="two-lines" tabindex="0" role="group" aria-label="Moves, without undos">
        ${column(playerName(attempt.player), line)}
        ${nearest_player && column(html`${playerName(nearest_player)}, earlier`, nearest_line)}
      </div>`,
  )}
  ${when(nearest_line, () => html`<p class="quiet">Marked moves are in both lines.</p>`)}
  ${when(!line || (nearest_player && !nearest_line), () => veiled)}`;
}
