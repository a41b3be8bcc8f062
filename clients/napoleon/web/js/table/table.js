/** @import {Variant} from "../types.js" */
/** @import {Feed} from "../game/feed.js" */
/** @import {Frame} from "../game/frames.js" */
import { describeLocks, pilesOf, rankName } from "../game/words.js";
import { connection } from "../net/connection.js";
import { fetchRoute } from "../net/http.js";
import { isMe } from "../net/identity.js";
import { button, dotted, fill, h, icon, link } from "../ui/dom.js";
import { every } from "../ui/emitter.js";
import { capital, count, duration, longDate } from "../ui/format.js";
import { guarded } from "../ui/messages.js";
import { Board } from "./board.js";

const LAST_HOUR_MS = 3600_000;

/** The page around a board, which playing and replaying share. They fill `controls` and `menu`. */
export class Table {
  controls = h("div", "controls");
  menu = h("div", "menu");
  rivals = h("div", "rivals");
  /** Whether the clock shows the frame's time instead of running. */
  paused = false;
  #byline = h("p", "byline");
  #facts = h("ul", "facts");
  #time = h("dd", { id: "clock" });
  #timeLabel = h("dt");
  #moves = h("dd", { id: "moves" });
  #home = h("dd", { id: "home" });

  /** @param {Feed} feed @param {Variant} variant @param {AbortSignal} signal */
  constructor(feed, variant, signal) {
    this.feed = feed;
    this.variant = variant;
    this.frame = feed.latest;
    this.board = new Board(variant, signal);
    this.felt = h("div", "felt", this.board.element);
    const figures = h(
      "dl",
      "figures",
      h("div", "", this.#timeLabel, this.#time),
      h("div", "", h("dt", "", "Moves"), this.#moves),
      h("div", "", h("dt", "", "Home"), this.#home),
    );
    const title = h("div", "title", h("h1", "", variant.name), this.#byline);
    const head = h("div", "head", title, figures, this.#facts, this.rivals);
    const rules = h(
      "section",
      "rules",
      h("h2", "", "Rules"),
      h(
        "ul",
        "",
        variant.rules.map((line) => h("li", "", line)),
      ),
    );
    const more = h("div", "more", this.menu, rules);
    this.element = h(
      "div",
      "table",
      h("div", { class: "stage", "data-decks": variant.decks }, head, this.felt, this.controls),
      more,
    );
    every(250, () => this.#tick(), signal);
  }

  /** @param {Frame} frame */
  show(frame) {
    const { variant, feed } = this;
    this.frame = frame;
    this.board.element.hidden = feed.view.veiled;
    if (!feed.view.veiled) this.board.show(frame);
    fill(this.#moves, frame.event.moves);
    fill(this.#home, frame.event.home, h("small", "", `/${variant.cards}`));
    fill(this.#facts, feed.view.veiled ? [] : this.#listFacts(frame));
    fill(this.#byline, dotted(this.#credits()));
    this.#byline.classList.toggle("long", (feed.view.deal?.length ?? 0) > 10);
    this.#tick();
  }

  /** Null while fair play keeps the record back. */
  recordButton() {
    const { id, variant, deal } = this.feed.view;
    const download = async () => {
      const href = URL.createObjectURL(await fetchRoute(`games/${id}/record`, "blob"));
      h("a", { href, download: `${variant}-${deal}.txt` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    };
    return deal ? button("Download record", guarded(download), { icon: "download" }) : null;
  }

  #credits() {
    const { player, variant, deal, date, race, watchers } = this.feed.view;
    return [
      !isMe(player) && link(`/player/${player.id}`, h("bdi", "", player.name)),
      date &&
        link(`/daily/${variant}/${date}`, `Daily, ${longDate(date, { day: "numeric", month: "short" })}`),
      race && link(`/race/${race}`, "Race"),
      deal && `Deal ${deal}`,
      this.feed.frames.some(({ event }) => event.kind === "hinted") && "with hints",
      this.feed.live && watchers && count(watchers, "spectator"),
    ];
  }

  /** @param {Frame} frame */
  #listFacts({ direction, locked, piles }) {
    const { variant } = this;
    const [first] = pilesOf(variant, "foundation");
    const ways = new Set(Object.values(variant.foundations).map(({ builds }) => builds ?? direction));
    const base = !variant.foundations[first].builds && `Base ${rankName(piles[first][0])}`;
    const way = ways.has(null) ? "direction still open" : `building ${[...ways].join(" and ")}`;
    const arrow = ways.size > 1 || ways.has(null) ? "either" : ways.has("up") ? "up" : "down";
    const cells = Object.keys(variant.locks).length;
    return [
      h("li", "", icon(arrow), base ? `${base}, ${way}` : capital(`foundations ${way}`)),
      ...describeLocks(variant, locked).map((text) => h("li", "", icon("lock"), text)),
      cells > 0 &&
        !locked.length &&
        h("li", "", icon("unlock"), cells > 1 ? "Cells unlocked" : "Cell unlocked"),
    ];
  }

  #tick() {
    const { view, live } = this.feed;
    const running = live && !this.paused;
    const now = running ? connection.now() : this.frame.event.at;
    const left = (view.closes_at ?? Infinity) - now;
    const countsDown = running && (view.mode === "race" || left < LAST_HOUR_MS);
    fill(this.#timeLabel, countsDown ? "Time left" : "Time");
    fill(this.#time, duration(countsDown ? left + 999 : now - view.started_at));
  }
}
