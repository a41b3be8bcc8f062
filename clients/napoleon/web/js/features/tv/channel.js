/** @import {TvPush} from "../../protocol.js" */
/** @import {Feed} from "../../game/feed.js" */
import { inTurn } from "../../lib/emitter.js";
import { html, render } from "../../lib/html.js";
import { complain } from "../../lib/messages.js";
import { connection } from "../../net/connection.js";
import { get } from "../../net/http.js";
import { playerName } from "../lists/lists.js";
import { showGame } from "./screen.js";

/** @typedef {Omit<TvPush, "type">} Showing */

/**
 * Shows whatever the server puts on a channel. The address may name a `variant`.
 * @param {HTMLElement} root @param {string | undefined} player @param {AbortSignal} signal
 * @param {{cheers?: boolean, changed?: (feed: Feed | null) => void}} options
 */
export async function showChannel(root, player, signal, options) {
  const variant = new URLSearchParams(location.search).get("variant") || undefined;
  const followed = player && (await get(`players/${encodeURIComponent(player)}?limit=1`, signal));
  const empty = html`<div class="screen">
    <div class="felt">
      <div class="veil">
        <h1>${followed ? html`Waiting for ${playerName(followed)}` : "Nothing is on just now"}</h1>
        <p>The next game that you may watch will appear here.</p>
      </div>
    </div>
  </div>`;
  /** @type {Showing | undefined} */
  let current;
  const nextSignal = inTurn(signal);

  /** @param {Showing} showing */
  function accept(showing) {
    // After a reconnection the server names a live game again, whose feed has resumed by itself.
    if (current?.game === showing.game && !showing.replay && !current.replay) return;
    current = showing;
    const part = nextSignal();
    options.changed?.(null);
    if (showing.game) showGame(root, showing.game, part, { ...options, showing }).catch(complain);
    else render(empty, root);
  }
  await connection.follow("tv", { variant, player }, accept, signal);
}
