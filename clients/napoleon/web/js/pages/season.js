/** @import {Season} from "../protocol.js" */
/** @import {Visit} from "../types.js" */
import { signedOutCard } from "../features/account/refused.js";
import { banner, heading } from "../features/lists/lists.js";
import { seasonName, seasonPath, seasonRoute, seasonLeaderboard } from "../features/seasons/seasons.js";
import { href } from "../lib/address.js";
import { count, longDate } from "../lib/format.js";
import { button, field, html, link, namedChoices, panel, render, select, switcher } from "../lib/html.js";
import { setTitle } from "../lib/router.js";
import { connection } from "../net/connection.js";
import { getVariants } from "../net/http.js";
import { Leaderboard } from "../net/leaderboards.js";
import { showLive } from "../net/live.js";

/** @param {Visit} visit */
export async function show({ root, path, signal }) {
  const variants = await getVariants();
  const asked = new URLSearchParams(location.search);
  let wanted = {
    season: path[1] ?? "week",
    variant: asked.get("variant"),
    club: asked.get("club"),
    bots: asked.get("bots") === "true",
  };
  const standings = new Leaderboard("season", seasonRoute);
  const games = [
    ["", "All games"],
    ["featured", "Deals of the day"],
    ...namedChoices(Object.values(variants)),
  ];

  await showLive(signal, async (live) => {
    const [shown, { clubs }] = await Promise.all([standings.follow(live, wanted), live.get("clubs")]);

    /** In place, so that the control that was used keeps the focus. @param {Partial<typeof wanted>} change */
    function choose(change) {
      wanted = { ...wanted, ...change };
      history.replaceState(history.state, "", href(seasonPath(wanted)));
      standings.shorten();
      live.redraw();
    }
    const groups = [["", "Everyone"], ...namedChoices(clubs), ["bots", "Bots"]];
    const among = (/** @type {string} */ id) =>
      choose({ bots: id === "bots", club: (id !== "bots" && id) || null });
    const more = () => standings.more(live);
    const { previous, next, finished } = shown;
    const [name, weekly] = [seasonName(shown.season), shown.season.includes("W")];
    setTitle(name);
    const dates = `${longDate(shown.first_day, { day: "numeric", month: "long" })} to ${longDate(shown.last_day)}`;
    /** @param {string} label @param {"back" | "forward"} icon @param {string | null} season */
    const turn = (label, icon, season) =>
      button(label, () => season && choose({ season }), { icon, class: "icon-only", disabled: !season });
    const turns = html`<div class="actions">
      ${turn("Earlier season", "back", previous)}${turn("Later season", "forward", next)}
    </div>`;
    const lengths = switcher({ week: "Week", month: "Month" }, weekly ? "week" : "month", (season) =>
      choose({ season }),
    );
    const club = clubs.find(({ id }) => id === shown.club);
    render(
      html`<div class="page">
        ${heading(club ? ["Season · ", link(`/club/${club.id}`, html`<bdi>${club.name}</bdi>`)] : "Season", name, finished ? `${dates} · finished` : dates, turns)}
        <div class="columns">
          <div class="aside">
            ${place(shown)}
            <div class="panel choices">
              ${field(
                "Games",
                select("variant", games, shown.variant ?? "", (id) => choose({ variant: id || null })),
              )}
              ${field("Among", select("among", groups, shown.club ?? (shown.bots ? "bots" : ""), among))}
            </div>
          </div>
          <div>${panel("Standings", lengths, seasonLeaderboard(shown, variants, more, club?.name))}</div>
        </div>
      </div>`,
      root,
    );
  });
}

/** @param {Season} shown */
function place({ you, total, finished, bots }) {
  const play = finished ? null : link("/daily", "Today's deal", "button gold");
  if (you)
    return banner(
      `You ${finished ? "came" : "are"} ${ordinal(you.rank)} of ${total.toLocaleString("en")}`,
      `${count(you.points, "point")} in ${count(you.days, "day")}.`,
      play,
    );
  if (finished || bots !== (connection.player?.bot ?? false)) return null;
  return signedOutCard() ?? banner("No points yet", "End a daily, won or not, to enter the season.", play);
}

/** @param {number} rank */
function ordinal(rank) {
  /** @type {Record<string, string>} */
  const endings = { one: "st", two: "nd", few: "rd" };
  return (
    rank.toLocaleString("en") +
    (endings[new Intl.PluralRules("en", { type: "ordinal" }).select(rank)] ?? "th")
  );
}
