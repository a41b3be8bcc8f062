/** @import {Variant} from "../../types.js" */
/** @import {Feed} from "../../game/feed.js" */
/** @import {Frame} from "../../game/frames.js" */
/** @import {Content} from "../../lib/html.js" */
import { Board } from "../../board/board.js";
import { rulesButton, rulesSection } from "../../board/rules.js";
import { moveNumber } from "../../game/frames.js";
import { pausedMs } from "../../game/pauses.js";
import { describeLocks, pilesOf } from "../../game/words.js";
import { h, saveFile } from "../../lib/dom.js";
import { Emitter, every } from "../../lib/emitter.js";
import { capital, count, duration, longDate } from "../../lib/format.js";
import { button, dotted, html, icon, link, render, repeat, when } from "../../lib/html.js";
import { connection } from "../../net/connection.js";
import { fetchRoute } from "../../net/http.js";
import { isMe } from "../../net/identity.js";
import { rankName } from "../../rules/cards.js";

/**
 * @typedef {"head" | "status" | "overlay" | "notices" | "controls" | "toolbar" | "transport" | "menu"} Region
 *   Under the title; one line over the facts; over the board; above the controls; the controls;
 *   the player's buttons among them, and a replay's; the further actions.
 */

const LAST_HOUR_MS = 3600_000;

/** The page around a board. Playing, replaying and each feature add their parts to its regions. Emits `show`. */
export class Table extends Emitter {
  element = h("div", "table");
  /** Whether the clock shows the frame's time instead of running. */
  paused = false;
  /** @type {Set<{region: Region, view: () => Content}>} */
  #parts = new Set();
  #time = h("dd", { id: "clock" });
  #timeLabel = h("dt");

  /** @param {Feed} feed @param {Variant} variant @param {AbortSignal} signal */
  constructor(feed, variant, signal) {
    super();
    this.feed = feed;
    this.variant = variant;
    this.signal = signal;
    this.frame = feed.latest;
    this.board = new Board(variant, signal);
    every(250, () => this.#tick(), signal);
  }

  /** Draws `view` in a region at every `redraw`, until `signal` ends it. @param {Region} region @param {() => Content} view */
  add(region, view, signal = this.signal) {
    const part = { region, view };
    this.#parts.add(part);
    signal.addEventListener("abort", () => this.#parts.delete(part));
  }

  /** @param {Region} name */
  region(name) {
    const parts = [...this.#parts].filter(({ region }) => region === name);
    return repeat(
      parts,
      (part) => part,
      ({ view }) => view(),
    );
  }

  /** @param {Frame} frame */
  show(frame) {
    const { veiled } = this.feed.view;
    this.frame = frame;
    this.board.element.hidden = veiled;
    if (!veiled) this.board.show(frame);
    this.redraw();
    this.#tick();
    this.emit("show", frame);
  }

  redraw() {
    const { variant, feed, frame } = this;
    const page = html`
      <div class="stage">
        <div class="head">
          <div class="title">
            <h1>${variant.name}</h1>
            <p class="byline ${(feed.view.deal?.length ?? 0) > 10 ? "long" : ""}">
              ${dotted(this.#credits())}
            </p>
          </div>
          <dl class="figures">
            <div ?hidden=${!feed.id || feed.view.offline}>${this.#timeLabel}${this.#time}</div>
            <div>
              <dt>${feed.live && feed.id ? "Moves" : "Move"}</dt>
              <dd id="moves">${feed.live && feed.id ? frame.event.moves : moveNumber(frame)}</dd>
            </div>
            <div>
              <dt>Home</dt>
              <dd id="home">${frame.event.home}<small>/${variant.cards}</small></dd>
            </div>
          </dl>
          <div class="state">
            <ul class="facts">
              ${when(!feed.view.veiled, () => this.#facts())}
            </ul>
            <div class="status" role="status">${this.region("status")}</div>
            ${rulesButton(variant)}
          </div>
          ${this.region("head")}
        </div>
        <div class="felt">${this.board.element}${this.region("overlay")}</div>
        <div class="controls">
          <div role="status">${this.region("notices")}</div>
          ${this.region("controls")}
        </div>
      </div>
      <div class="more">
        <div class="menu">${this.region("menu")}</div>
        ${rulesSection(variant)}
      </div>
    `;
    render(page, this.element);
  }

  /** Nothing while fair play keeps the record back. */
  recordButton() {
    const { id, variant, deal } = this.feed.view;
    const download = async () =>
      saveFile(await fetchRoute(`games/${id}/record`, "blob"), `${variant}-${deal}.txt`);
    return when(id && deal, () => button("Download record", download, { icon: "download" }));
  }

  #credits() {
    const { player, variant, deal, date, race, watchers, practice, origin } = this.feed.view;
    const name = html`<bdi>${player.name}</bdi>`;
    return [
      player.name && !isMe(player) && (player.id ? link(`/player/${player.id}`, name) : name),
      practice && (origin ? link(`/game/${origin.game}`, "Practice") : "Practice"),
      date &&
        link(`/daily/${variant}/${date}`, `Daily, ${longDate(date, { day: "numeric", month: "short" })}`),
      race && link(`/race/${race}`, "Race"),
      this.feed.view.offline && "Begun offline",
      deal && `Deal ${deal}`,
      this.feed.frames.some(({ event }) => event.kind === "hinted") && "with hints",
      this.feed.live && watchers && count(watchers, "spectator"),
    ];
  }

  #facts() {
    const { variant } = this;
    const { direction, locked, piles } = this.frame;
    const [first] = pilesOf(variant, "foundation");
    const ways = new Set(Object.values(variant.foundations).map(({ builds }) => builds ?? direction));
    const base = !variant.foundations[first].builds && `Base ${rankName(piles[first][0])}`;
    const way = ways.has(null) ? "direction still open" : `building ${[...ways].join(" and ")}`;
    const arrow = ways.size > 1 || ways.has(null) ? "either" : ways.has("up") ? "up" : "down";
    const cells = Object.keys(variant.locks).length;
    /** @param {import("../../lib/icons.js").Icon} name @param {string} text */
    const fact = (name, text) => html`<li>${icon(name)}${text}</li>`;
    return [
      fact(arrow, base ? `${base}, ${way}` : capital(`foundations ${way}`)),
      describeLocks(variant, locked).map((text) => fact("lock", text)),
      when(cells && !locked.length, () => fact("unlock", cells > 1 ? "Cells unlocked" : "Cell unlocked")),
    ];
  }

  #tick() {
    const { id, view, live } = this.feed;
    if (!id) return;
    const running = live && !this.paused;
    const now = running ? connection.now() : this.frame.event.at;
    const left = (view.closes_at ?? Infinity) - now;
    const countsDown = running && (view.mode === "race" || left < LAST_HOUR_MS);
    render(countsDown ? "Time left" : "Time", this.#timeLabel);
    const played = now - view.started_at - (running ? pausedMs(id, now) : 0);
    render(duration(countsDown ? left + 999 : played), this.#time);
  }
}
