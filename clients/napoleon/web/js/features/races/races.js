// Races in lists, and the form that makes one.

/** @import {Race, Variant} from "../../types.js" */
import { ask } from "../../lib/dialog.js";
import { count, duration } from "../../lib/format.js";
import { dotted, field, html, option, panel, select, when } from "../../lib/html.js";
import { navigate } from "../../lib/router.js";
import { connection, newKey } from "../../net/connection.js";
import { get } from "../../net/http.js";
import { asPlayer, isMe } from "../../net/identity.js";
import { variantField } from "../deals/deals.js";
import { line, list, playerName, tag } from "../lists/lists.js";

const USUAL_CAPACITY = 16;
const MAX_CAPACITY = 500;
const OWN_SHOWN = 20;

/** In the viewer's own zone, which it names: "Tue 15 Jan, 20:00 CET". @param {number} at */
export const localTime = (at) =>
  new Date(at).toLocaleString("en-GB", {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });

/** Whether a race that has started still takes entrants. @param {Race} race */
export const admitsLatecomers = (race) =>
  race.status === "running" && connection.now() < (race.joins_until ?? 0);

/** @param {Race} race */
function raceTag(race) {
  if (race.status === "finished") return tag("Results");
  if (race.entrants.some(({ player }) => isMe(player))) return tag("Entered", "open");
  const joinable = race.total < race.capacity && (race.status === "open" || admitsLatecomers(race));
  // A list has only part of a large race, so the viewer may have entered it.
  if (joinable) return tag(race.entrants.length < race.total ? "Open" : "Join", "open");
  return tag("Watch");
}

/** @param {Race} race @param {Variant} variant */
function raceLine(race, variant, end = raceTag(race)) {
  const over = race.status === "finished";
  const named = race.entrants.find(({ player, rank }) => (over ? rank === 1 : player.id === race.host));
  const detail = dotted([
    (race.scheduled || over) && localTime(race.starts_at ?? 0),
    named && [over ? "won by " : "", playerName(named.player)],
    count(race.total, "player"),
    !over && `${duration(race.seconds * 1000)} limit`,
  ]);
  return line(`/race/${race.id}`, variant.name, detail, end);
}

/** @param {Race[]} races @param {Record<string, Variant>} variants @param {string} whenEmpty */
export const raceList = (races, variants, whenEmpty) =>
  list(races, (race) => raceLine(race, variants[race.variant]), whenEmpty);

/** The unfinished races that the player has entered, soonest first. @param {AbortSignal} [signal] */
export const ownRaces = async (signal) =>
  connection.player ? (await get(`me/races?limit=${OWN_SHOWN}`, signal)).races : [];

/** @param {Race[]} races @param {Record<string, Variant>} variants */
export const ownRacesPanel = (races, variants) =>
  when(races.length, () =>
    panel(
      "Your races",
      list(races, (race) => raceLine(race, variants[race.variant], ownTag(race))),
    ),
  );

/** @param {Race} race */
const ownTag = ({ status }) => tag(status === "open" ? "Entered" : "Under way", "open");

/** @param {string} name */
const checkbox = (name) => html`<input name=${name} type="checkbox" />`;

/** @param {string} chosen A variant. @param {{club?: string}} [holder] The club that is to hold it. */
export async function askForRace(chosen, { club } = {}) {
  const limits = [3, 5, 10, 15, 30, 60].map((minutes) => [minutes * 60, `${minutes} minutes`]);
  const deal = html`<input
    name="deal"
    inputmode="numeric"
    autocomplete="off"
    placeholder="A secret, winnable deal"
  />`;
  const capacity = club ? MAX_CAPACITY : USUAL_CAPACITY;
  const content = [
    await variantField(chosen),
    html`<div class="fields">
      ${field("Time limit", select("seconds", limits, 900))}
      ${field("Most players", html`<input name="capacity" type="number" required min="2" max=${MAX_CAPACITY} value=${capacity} />`)}
    </div>`,
    field("Start, in your own time zone (optional)", html`<input name="start" type="datetime-local" />`),
    field("Deal number (optional)", deal),
    when(!club, () => option("Private", checkbox("private"), "Only those with its link can find it.")),
    option("No bots", checkbox("humans"), "Players who have said that they are bots cannot join."),
    option("Exhibition", checkbox("exhibition"), "Spectators see every board during the race."),
  ];
  const { race } = await ask("New race", content, "Create race", (signal, values) => {
    const terms = {
      variant: values.variant,
      seconds: Number(values.seconds),
      deal: values.deal.trim() || undefined,
      exhibition: "exhibition" in values,
      private: "private" in values,
      bots: !("humans" in values),
      capacity: Number(values.capacity),
      starts_at: values.start ? new Date(values.start).getTime() : undefined,
      club,
    };
    return asPlayer("race.new", { ...terms, key: newKey() }, signal);
  });
  navigate(`/race/${race.id}`);
}
