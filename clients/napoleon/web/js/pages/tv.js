/** @import {Visit} from "../types.js" */
/** @import {Feed} from "../game/feed.js" */
import { cheerBar } from "../features/cheers/cheers.js";
import { showChannel } from "../features/tv/channel.js";
import { fullUrl } from "../lib/address.js";
import { keepAwake } from "../lib/awake.js";
import { copy } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { button, html, link, namedChoices, render, select, when } from "../lib/html.js";
import { navigate, remember, setTitle } from "../lib/router.js";
import { loadStyle } from "../lib/style.js";
import { getVariants } from "../net/http.js";

/** @param {Visit} visit */
export async function show({ root, path, signal }) {
  setTitle("TV");
  const [variants] = await Promise.all([getVariants(), loadStyle("tv")]);
  const player = path[1];
  const variant = new URLSearchParams(location.search).get("variant") ?? "";
  /** @param {string} chosen A variant's id, or "" for all. */
  const address = (chosen) =>
    `/tv${player ? `/${encodeURIComponent(player)}` : ""}${chosen && `?variant=${encodeURIComponent(chosen)}`}`;
  const [screen, bar] = [h("div"), h("div", "tv-bar")];

  const choices = namedChoices(Object.values(variants));
  const chooser = select("variant", [["", "All games"], ...choices], variant, (chosen) => {
    navigate(address(chosen));
    remember({ choosing: true });
  });
  const frame = `<iframe src="${fullUrl(`/embed${address(variant)}`)}" title="Napoleon TV" width="960" height="600"></iframe>`;

  /** @type {Feed | null} */
  let feed = null;
  function draw() {
    const shown = feed;
    render(
      html`${shown && cheerBar(shown, draw)}
        <div class="actions">
          <label class="field"><span class="unseen">Variant</span>${chooser}</label>
          ${when(shown, () => link(`/game/${shown?.id}`, "Open game"))}
          ${player ? link("/tv", "All players") : shown && link(`/tv/${shown.view.player.id}`, "Follow player")}
          ${link(`/projector${address(variant)}`, "Projector", "not-on-phones")}
          ${button("Embed", () => copy(frame, "embed code"), { class: "not-on-phones" })}
        </div>`,
      bar,
    );
  }

  const changed = (/** @type {Feed | null} */ latest) => ((feed = latest), draw());
  await showChannel(screen, player, signal, { cheers: true, changed });
  root.className = "tv";
  root.append(screen, bar);
  keepAwake(signal);
  // In a closed select, each arrow key is a change, so the next page must give it the focus again.
  if (history.state?.choosing) bar.querySelector("select")?.focus();
}
