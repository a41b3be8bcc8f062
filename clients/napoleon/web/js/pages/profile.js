/** @import {Figures, Profile, Variant, Visit} from "../types.js" */
import { connection } from "../net/connection.js";
import { get, getVariants } from "../net/http.js";
import { asPlayer, isMe, ownerOf } from "../net/identity.js";
import { ask, copy, form } from "../ui/dialog.js";
import { button, field, fill, h, panel } from "../ui/dom.js";
import { count, duration } from "../ui/format.js";
import { figures, gameLine, grid, list, playerName } from "../ui/lists.js";
import { complain, guarded, toast } from "../ui/messages.js";
import { render, setTitle } from "../ui/router.js";
import { onDevice } from "../ui/storage.js";

const PAGE = 20;

/** @param {Visit} visit */
export async function show({ root, path, signal }) {
  // A device link keeps its token in the fragment, which no server or proxy sees. Nor should the history.
  const offered = location.hash.startsWith("#token=") && location.hash;
  if (offered) history.replaceState(null, "", location.pathname);
  const variants = await getVariants();
  await connection.ready();
  const id = path[1] ?? connection.player?.id;
  /** @type {Profile | null} */
  const profile = id ? await get(`players/${encodeURIComponent(id)}?limit=${PAGE}`, signal) : null;
  const own = !profile || isMe(profile);
  setTitle(profile?.name ?? "Profile");

  const title = h(
    "div",
    "",
    h("p", "eyebrow", own ? "Your profile" : "Player"),
    h("h1", "", profile ? playerName(profile) : "Welcome"),
  );
  const games = profile
    ? [
        panel("Statistics", statistics(profile, variants)),
        own &&
          profile.resumable.length > 0 &&
          panel("Games to resume", gameList(profile, "resumable", variants, signal)),
        panel("History", gameList(profile, "history", variants, signal)),
      ]
    : panel(
        "No games yet",
        h(
          "p",
          "",
          "There is no sign-up. Start any game and you are a player, with your statistics kept here.",
        ),
      );
  const body = own
    ? h("div", "columns", h("div", "", games), h("div", "", naming(profile, signal), devices()))
    : h("div", "stack", games);
  root.replaceChildren(h("div", "page", h("div", "heading", title, profile && totals(profile)), body));
  if (offered) switchTo(offered).catch(complain);
}

/** @param {Profile} profile */
function totals({ streak, statistics }) {
  const sum = (/** @type {"played" | "won"} */ name) =>
    Object.values(statistics).reduce((total, row) => total + row[name] + row.hinted[name], 0);
  return figures([
    ["Played", sum("played")],
    ["Won", sum("won")],
    ["Streak", count(streak.current, "day")],
    ["Best streak", count(streak.best, "day")],
  ]);
}

/** @param {Profile} profile @param {Record<string, Variant>} variants */
function statistics(profile, variants) {
  /** @param {import("../ui/dom.js").Child} name @param {Figures} figures */
  const row = (name, { played, won, fewest_moves, best_ms }) => {
    const cells = [played, won, fewest_moves ?? "–", best_ms === null ? "–" : duration(best_ms)];
    return played
      ? [
          h(
            "tr",
            "",
            h("th", { scope: "row" }, name),
            cells.map((cell) => h("td", "", cell)),
          ),
        ]
      : [];
  };
  const rows = Object.entries(profile.statistics).flatMap(([id, figures]) => [
    ...row(variants[id].name, figures),
    ...row([variants[id].name, h("span", "tag", "with hints")], figures.hinted),
  ]);
  return rows.length
    ? grid(["Game", "Played", "Won", "Fewest moves", "Best time"], rows)
    : h("p", "empty", "Nothing to count yet.");
}

/** @param {Profile} profile @param {"resumable" | "history"} name @param {Record<string, Variant>} variants @param {AbortSignal} signal */
function gameList(profile, name, variants, signal) {
  const element = h("div");
  const games = [...profile[name]];
  const showMore = guarded(async () => {
    /** @type {Profile} */
    const next = await get(`players/${profile.id}?limit=${PAGE}&offset=${games.length}`, signal);
    const fresh = next[name].filter(({ id }) => !games.some((game) => game.id === id));
    games.push(...fresh);
    draw(fresh.length > 0 && next[name].length === PAGE);
  });
  /** @param {boolean} more */
  function draw(more) {
    fill(
      element,
      list(
        games.map((game) => gameLine(game, variants, "variant")),
        "No finished games yet.",
      ),
      more && button("Show more", showMore),
    );
  }
  draw(games.length === PAGE);
  return element;
}

/** @param {Profile | null} profile @param {AbortSignal} signal */
function naming(profile, signal) {
  const name = h("input", { required: true, autocomplete: "nickname", dir: "auto", value: profile?.name });
  const rename = async () => {
    connection.player = (await asPlayer("rename", { name: name.value }, signal)).player;
    await render();
    toast("name saved");
  };
  return panel("Name", form([field("Shown in standings and races", name)], "Save name", rename));
}

function devices() {
  const { token } = connection;
  const pasted = h("input", {
    required: true,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const deviceLink = `${location.origin}/profile#token=${encodeURIComponent(token ?? "")}`;
  return panel(
    "Another device",
    token && [
      h(
        "p",
        "quiet",
        "Open your device link there to play as yourself. Keep it secret: whoever has it is you.",
      ),
      button("Copy device link", () => copy(deviceLink, "device link"), { icon: "link" }),
    ],
    form([field("Or paste a device link or token", pasted)], "Use it here", () => switchTo(pasted.value)),
  );
}

/** Becomes the player of a device link or token, after asking. @param {string} text */
async function switchTo(text) {
  const token = decodeURIComponent(text.replace(/^.*#token=/s, "").replace(/[\s"'<>]/g, ""));
  const owner = await ownerOf(token);
  if (isMe(owner)) return toast("you are that player already");
  const current = connection.player;
  const content = [
    h("p", "", "This device will play as ", h("strong", "", playerName(owner)), "."),
    current &&
      h(
        "p",
        "quiet",
        "To come back as ",
        playerName(current),
        " you will need that player's device link, so copy it first.",
      ),
  ];
  await ask("Switch player?", content, "Switch", () => onDevice.set("token", token));
  connection.reconnect();
  render();
}
