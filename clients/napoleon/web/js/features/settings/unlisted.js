import { html, live, option, render } from "../../lib/html.js";
import { complain } from "../../lib/messages.js";
import { connection } from "../../net/connection.js";
import { asPlayer } from "../../net/identity.js";

/** The one setting that the server keeps. @param {HTMLElement} element */
export async function showUnlistedSwitch(element) {
  let unlisted = false;
  /** @param {{target: HTMLInputElement}} event */
  async function change({ target }) {
    await asPlayer("preferences", { unlisted: target.checked }).then(
      (reply) => (unlisted = reply.unlisted),
      complain,
    );
    draw();
  }
  function draw() {
    const box = html`<input type="checkbox" .checked=${live(unlisted)} @change=${change} />`;
    const detail = "On all your devices. Links and the standings of a daily or race still lead to them.";
    render(option("Keep my games out of public lists and TV", box, detail), element);
  }
  await connection.ready();
  if (connection.player) ({ unlisted } = await connection.insist("preferences", {}));
  draw();
}
