/** @import {Analysis} from "../types.js" */
/** @import {Table} from "./table.js" */
import { parseMove } from "../game/frames.js";
import { describeEvent, describeOption } from "../game/words.js";
import { get } from "../net/http.js";
import { isMe } from "../net/identity.js";
import { dealPath } from "../ui/deals.js";
import { copyLinkButton } from "../ui/dialog.js";
import { button, fill, h, icon, link } from "../ui/dom.js";
import { every } from "../ui/emitter.js";
import { count, duration, sentence, STATUS } from "../ui/format.js";
import { progress } from "../ui/lists.js";
import { announce } from "../ui/messages.js";
import { plot } from "./plot.js";

const STEP_MS = 550;

/** Watching and replaying, which differ only in whether more events come. @param {Table} table @param {AbortSignal} signal */
export function replay(table, signal) {
  const { feed, variant, board } = table;
  /** The frame shown; null follows the latest. @type {number | null} */
  let cursor = null;
  let running = false;
  /** @type {Analysis | null} */
  let analysis = null;
  let analysisNote = "";
  const last = () => feed.frames.length - 1;
  const shown = () => Math.min(cursor ?? Infinity, last());

  /** @param {number} index */
  function go(index, keepRunning = false) {
    cursor = index >= last() ? null : Math.max(0, index);
    running = keepRunning && cursor !== null;
    draw();
  }

  /** @type {HTMLInputElement} */
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Position in the game",
    oninput: () => go(slider.valueAsNumber),
  });
  /** Only the slider speaks for itself. @param {number} index */
  function stepTo(index) {
    go(index);
    announce(slider.ariaValueText ?? "");
  }
  /** @param {string} label @param {import("../ui/dom.js").Icon} name @param {() => void} action */
  const control = (label, name, action) => button(label, action, { icon: name, class: "icon-only" });
  const toggle = control("Play", "play", () => go(running ? shown() : (cursor ?? 0), !running));
  const transport = h(
    "div",
    "transport",
    control("To the deal", "first", () => stepTo(0)),
    control("Step back", "back", () => stepTo(shown() - 1)),
    toggle,
    control("Step forward", "forward", () => stepTo(shown() + 1)),
    control("To the latest move", "last", () => stepTo(last())),
  );
  const [result, chart, verdict, veil] = ["result", "", "verdict", "veil"].map((name) => h("div", name));
  const caption = h("p", "caption");
  fill(table.controls, result, h("div", "timeline", chart, slider), transport, caption, verdict);
  table.felt.append(veil);
  signal.addEventListener("abort", () => {
    veil.remove();
    table.paused = false;
  });

  function draw() {
    const at = shown();
    const frame = feed.frames[at];
    const losing = analysis?.losing_seq ? analysis.losing_seq - 1 : null;
    table.paused = cursor !== null;
    table.show(frame);
    board.unmark();
    if (analysis?.better_move && at + 1 === losing) board.suggest(parseMove(analysis.better_move));
    const text = describeEvent(variant, feed.frames[at - 1], frame);
    Object.assign(slider, { max: last(), value: at, ariaValueText: `Move ${frame.event.moves}. ${text}` });
    fill(
      toggle,
      icon(running ? "pause" : "play"),
      h("span", "", (toggle.title = running ? "Pause" : "Play")),
    );
    fill(caption, text);
    fill(chart, plot(feed.frames, variant.cards, at, losing));
    fill(result, feed.live ? liveState(last() - at, () => go(last())) : outcome(table));
    fill(verdict, analysis ? judgement(table, analysis, go) : analysisNote);
    fill(veil, feed.view.veiled && veilNotice(table));
    const { id, deal, player } = feed.view;
    const again =
      deal &&
      link(
        dealPath(variant.id, deal),
        [icon("restart"), isMe(player) ? "Restart this deal" : "Play this deal"],
        "button",
      );
    fill(table.menu, again, copyLinkButton(`/game/${id}`), table.recordButton());
  }

  let analysed = false;
  async function analyse() {
    if (analysed || feed.live || feed.status === "won") return;
    analysisNote = feed.view.deal
      ? "Looking for the move that lost the game…"
      : "The analysis opens when the contest has closed.";
    if (!feed.view.deal) return;
    analysed = true;
    try {
      analysis = await get(`games/${feed.id}/analysis`, signal);
    } catch (/** @type {any} */ error) {
      analysisNote = sentence(`No analysis: ${error.message}`);
    }
    if (!signal.aborted) draw();
  }

  const update = () => {
    analyse();
    draw();
  };
  feed.on("change", update, signal);
  every(STEP_MS, () => running && go(shown() + 1, true), signal);
  addEventListener(
    "keydown",
    ({ key, target, altKey }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step && !altKey && !(/** @type {Element} */ (target).closest("input, dialog")))
        stepTo(shown() + step);
    },
    { signal },
  );
  update();
}

/** @param {number} behind @param {() => void} catchUp */
function liveState(behind, catchUp) {
  if (!behind) return h("p", "live", "Live");
  return [
    h("p", "quiet", `${count(behind, "step")} behind`),
    button("Back to live", catchUp, { class: "primary" }),
  ];
}

/** @param {Table} table */
function outcome({ feed, variant }) {
  const { view, status } = feed;
  const { at, moves } = feed.latest.event;
  const heading = status === "won" && isMe(view.player) ? "You won!" : STATUS[status];
  const [path, label] = view.race
    ? [`/race/${view.race}`, "Race results"]
    : view.date
      ? [`/daily/${variant.id}/${view.date}`, "Standings"]
      : [dealPath(variant.id, "winnable"), "New deal"];
  return [
    h(
      "div",
      "",
      h("h2", "", heading),
      h("p", "quiet", `${count(moves, "move")} in ${duration(at - view.started_at)}`),
    ),
    link(path, label, "button primary"),
  ];
}

/** @param {Table} table @param {Analysis} analysis @param {(index: number) => void} go */
function judgement({ feed, variant }, analysis, go) {
  const { losing_seq, losing_move, better_move, last_winnable_seq, first_lost_seq } = analysis;
  const moveAt = (/** @type {number} */ seq) => feed.frames[seq - 1].event.moves;
  if (losing_seq && losing_move && better_move) {
    const [played, better] = [losing_move, better_move].map((move) =>
      describeOption(variant, feed.frames[losing_seq - 2], move),
    );
    return [
      h(
        "p",
        "",
        h("strong", "", `Move ${moveAt(losing_seq)} lost the game: `),
        `${played}. Better: ${better}.`,
      ),
      button("Show the better move", () => go(losing_seq - 2)),
    ];
  }
  if (analysis.verdict === "lost") return "This deal could not be won.";
  if (analysis.final_verdict === "winnable") return "The last position could still be won.";
  const bounds = [
    last_winnable_seq &&
      `It could still be won ${last_winnable_seq > 1 ? `after move ${moveAt(last_winnable_seq)}` : "at the deal"}.`,
    first_lost_seq && `It was lost by move ${moveAt(first_lost_seq)}.`,
  ];
  return ["The solver could not find one move that lost this game.", ...bounds].filter(Boolean).join(" ");
}

/** @param {Table} table */
function veilNotice({ feed, variant, frame }) {
  const { date, race } = feed.view;
  const reason = race
    ? "Seeing the cards could help a racer. They are shown when the race has finished, or once your own game in it has ended."
    : "Everyone gets one attempt at this deal. Its cards are shown once your own attempt has ended, or when the day closes.";
  return [
    icon("eye"),
    h("h2", "", "The cards are veiled"),
    progress(frame.event.home, variant.cards),
    h("p", "", reason),
    link(
      race ? `/race/${race}` : `/daily/${variant.id}/${date}`,
      race ? "Go to the race" : "Go to this daily",
      "button gold",
    ),
  ];
}
