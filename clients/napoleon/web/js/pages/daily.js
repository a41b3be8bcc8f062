/** @import {Daily, Day, Entry, Variant, Visit} from "../types.js" */
import { connection } from "../net/connection.js";
import { get, getVariants } from "../net/http.js";
import { asPlayer, isMe } from "../net/identity.js";
import { calendar } from "../ui/calendar.js";
import { dealPath, favouriteVariant, variantSelect } from "../ui/deals.js";
import { copy } from "../ui/dialog.js";
import { button, field, fill, h, link, panel } from "../ui/dom.js";
import { every, within } from "../ui/emitter.js";
import { count, duration, isLive, longDate } from "../ui/format.js";
import { figures, gameLine, list, standings } from "../ui/lists.js";
import { complain, guarded } from "../ui/messages.js";
import { navigate, render, setTitle } from "../ui/router.js";

const PAGE = 50;
const DAYS_PAGE = 500;

/** @param {Visit} visit */
export async function show({ root, path, signal }) {
  const variants = await getVariants();
  const [, id = (await favouriteVariant()).id, date = "today"] = path;
  /** @type {Daily} */
  let daily = await get(`daily/${encodeURIComponent(id)}/${encodeURIComponent(date)}`, signal);
  const variant = variants[daily.variant];
  setTitle(`${variant.name} daily`);
  const [attempt, results, playing, record] = [h("div", "attempt"), h("div"), h("div"), h("div")];
  const [deadline, unfinished] = [h("p", "quiet"), h("div")];
  const [people, robots] = [button("People", () => choose(false)), button("Bots", () => choose(true))];

  /** The standings past the first page, which alone is live. @type {Entry[]} */
  let further = [];
  const showMore = guarded(async () => {
    const query = `bots=${daily.bots}&offset=${daily.standings.length + further.length}&limit=${PAGE}`;
    further = further.concat((await get(`daily/${variant.id}/${daily.date}?${query}`, signal)).standings);
    draw();
  });

  function draw() {
    const entries = [
      ...new Map([...daily.standings, ...further].map((entry) => [entry.game, entry])).values(),
    ];
    const nearby = entries.some(({ player }) => isMe(player)) ? [] : (daily.neighbours ?? []);
    people.ariaPressed = String(!daily.bots);
    robots.ariaPressed = String(daily.bots);
    if (!daily.bots) fill(attempt, ...yourAttempt(daily, variant, signal));
    fill(
      results,
      entries.length
        ? standings(entries, variant.cards)
        : h("p", "empty", daily.closed ? "Nobody played on this day." : "No results yet."),
      daily.standings.length + further.length < daily.total && button("Show more", showMore),
      nearby.length > 0 && [h("h3", "", "Around you"), standings(nearby, variant.cards)],
    );
    const lines = daily.playing.map((game) => gameLine(game, variants, "player"));
    fill(playing, lines.length > 0 && panel("Playing now", list(lines, "")));
  }

  let following = within(signal);
  /** @param {boolean} bots */
  function follow(bots) {
    following.abort();
    following = within(signal);
    further = [];
    const accept = (/** @type {{daily: Daily}} */ { daily: next }) => {
      if (next.variant !== variant.id || next.date !== daily.date || next.bots !== bots) return;
      const changed = !bots && !daily.bots && next.you?.status !== daily.you?.status;
      daily = next;
      draw();
      if (changed) showRecord().catch(complain);
    };
    return connection.follow(
      "daily",
      { variant: variant.id, date: daily.date, bots },
      accept,
      following.signal,
    );
  }
  const choose = (/** @type {boolean} */ bots) => follow(bots).catch(complain);

  async function showRecord() {
    const me = connection.player && get(`players/${connection.player.id}?limit=1`, signal);
    const [days, profile] = await Promise.all([allDays(variant.id, signal), me]);
    const { current = 0, best = 0 } = profile?.streak ?? {};
    fill(unfinished, days.filter((day) => day.date < daily.date).map(lateAttempt));
    fill(
      record,
      panel(
        "Your streak",
        figures([
          ["Current", count(current, "day")],
          ["Best", count(best, "day")],
        ]),
        h("p", "quiet", "Days in a row with any daily won."),
      ),
      panel("Past days", calendar(variant.id, days, daily.date)),
    );
  }

  await Promise.all([follow(false), showRecord()]);
  const chooser = await variantSelect(variant.id);
  chooser.onchange = () => {
    navigate(`/daily/${chooser.value}`);
    history.replaceState({ choosing: true }, "");
  };
  const title = h(
    "div",
    "",
    h("p", "eyebrow", `Daily deal · ${longDate(daily.date)}`),
    h("h1", "", variant.name),
    deadline,
  );
  const table = panel("Standings", h("div", "switch", people, robots), results);
  const columns = h("div", "columns", h("div", "", attempt, unfinished, table, playing), record);
  root.replaceChildren(h("div", "page", h("div", "heading", title, field("Game", chooser)), columns));
  // Each arrow key is a change, and the next one must find the chooser again.
  if (history.state?.choosing) chooser.focus();

  const beganBeforeMidnight = connection.now() < daily.ends_at;
  const tick = () => {
    const now = connection.now();
    if (beganBeforeMidnight && now > daily.ends_at + 1000) return render();
    const [what, when] = now < daily.ends_at ? ["Next deal", daily.ends_at] : ["Closes", daily.closes_at];
    fill(deadline, daily.closed ? `Closed · deal ${daily.deal}` : `${what} in ${duration(when - now)}`);
  };
  every(1000, tick, signal);
}

/** An attempt that midnight has overtaken would otherwise drop off the page. @param {Day} day */
const lateAttempt = ({ date, closed, you }) =>
  !closed &&
  you &&
  isLive(you.status) &&
  panel(
    `Your attempt of ${longDate(date, { day: "numeric", month: "long" })}`,
    h("p", "", "It can be finished until an hour after midnight."),
    h("div", "actions", link(`/game/${you.game}`, "Resume", "button primary")),
  );

/** @param {string} variant @param {AbortSignal} signal */
async function allDays(variant, signal) {
  /** @type {Day[]} */
  const days = [];
  for (;;) {
    const page = await get(`daily/${variant}?limit=${DAYS_PAGE}&offset=${days.length}`, signal);
    days.push(...page.days);
    if (page.days.length < DAYS_PAGE) return days;
  }
}

/** @param {Daily} daily @param {Variant} variant @param {AbortSignal} signal */
function yourAttempt(daily, variant, signal) {
  const { you, closed, deal, line } = daily;
  const casual =
    closed &&
    link(dealPath(variant.id, deal), "Play it as a casual game", `button ${you ? "ghost" : "gold"}`);
  const solution = line && h("details", "", h("summary", "", "A winning line"), h("p", "", line.join(" ")));
  /** @param {string} title @param {import("../ui/dom.js").Child} text @param {import("../ui/dom.js").Child} actions */
  const card = (title, text, actions) => [
    h("h2", "", title),
    text,
    h("div", "actions", actions, casual),
    solution,
  ];
  if (you && isLive(you.status)) {
    const text = h("p", "", "Your clock is running.");
    return card("Your attempt is under way", text, link(`/game/${you.game}`, "Resume", "button gold"));
  }
  if (you) {
    const text = shareText(daily, you, variant);
    const title =
      (you.status === "won" ? "You won" : `You brought ${you.home} cards home`) +
      (you.rank ? `, rank ${you.rank} of ${daily.total}` : "");
    const share = button("Copy result", () => copy(text, "result"), { class: "gold" });
    return card(title, h("pre", "", text), [share, link(`/game/${you.game}`, "Replay", "button ghost")]);
  }
  if (closed)
    return card("This day has closed", h("p", "", "Its deal and every replay are now open to all."), null);
  if (connection.now() >= daily.ends_at) {
    return card(
      "This day has ended",
      h("p", "", "Attempts under way may still be finished."),
      link(`/daily/${variant.id}`, "Today's deal", "button gold"),
    );
  }
  const begin = async () =>
    navigate(`/game/${(await asPlayer("daily", { variant: variant.id }, signal)).view.id}`);
  const terms =
    "It can be won. You get one attempt, with undo but no hints. Most cards home ranks first, then fewest moves, then time.";
  return card(
    "One deal for everyone",
    h("p", "", terms),
    button("Play today's deal", guarded(begin), { class: "gold" }),
  );
}

/** Only figures that the standings show anyway: no card, move or deal number. @param {Daily} daily @param {Entry} you @param {Variant} variant */
function shareText({ date, total }, { home, moves, ms, rank }, variant) {
  const filled = Math.floor((10 * home) / variant.cards);
  return [
    `${variant.name} daily, ${date}`,
    `${"🟩".repeat(filled)}${"⬜".repeat(10 - filled)} ${home}/${variant.cards}`,
    `${count(moves, "move")} · ${duration(ms)}${rank ? ` · rank ${rank} of ${total}` : ""}`,
    `${location.origin}/daily/${variant.id}/${date}`,
  ].join("\n");
}
