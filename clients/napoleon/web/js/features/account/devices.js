// The profile's panel of devices: adding one, signing out the rest, and playing as somebody else here.

/** @import {Replies} from "../../protocol.js" */
/** @import {Account} from "./switching.js" */
import { fullUrl } from "../../lib/address.js";
import { ask, form, openDialog } from "../../lib/dialog.js";
import { shortDate } from "../../lib/format.js";
import { button, field, html, panel, svg, when } from "../../lib/html.js";
import { toast } from "../../lib/messages.js";
import { showPage } from "../../lib/router.js";
import { connection } from "../../net/connection.js";
import { playerName, tag } from "../lists/lists.js";
import { clearGames, unsentWarning } from "../offline/clearing.js";
import { copyDeviceLink } from "./link.js";
import { dropFormerPlayer, formerPlayers, switchBack, switchTo } from "./switching.js";

/** @typedef {Replies["devices.list"]["devices"]} Devices */

const QR_MARGIN = 4;

/** @param {AbortSignal} signal */
export const readDevices = async (signal) => (await connection.insist("devices.list", {}, signal)).devices;

/** @param {Devices} devices None without a player. @param {AbortSignal} signal */
export function devicePanel(devices, signal) {
  const input = html`<input
    name="link"
    required
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
  />`;
  const former = formerPlayers();
  return panel(
    "Devices",
    when(devices.length, () => ownDevices(devices, signal)),
    form(field("Type a code, or paste a device link", input), "Use it here", (signal, { link }) =>
      switchTo(link, signal),
    ),
    when(
      former.length,
      () =>
        html`<ul class="entries" aria-label="Earlier players on this device">
          ${former.map(formerPlayer)}
        </ul>`,
    ),
  );
}

/** @param {Devices} devices @param {AbortSignal} signal */
const ownDevices = (devices, signal) =>
  html`<ul class="entries" aria-label="Your devices">
      ${devices.map(
        ({ name, added_at, current }) =>
          html`<li>
            <span class="what"
              ><strong>${name || "A device"}</strong
              ><small>Since ${shortDate(added_at, connection.now())}</small></span
            >${when(current, () => tag("This one"))}
          </li>`,
      )}
    </ul>
    <div class="actions">
      ${button("Add a device", () => showCode(devices.length, signal), { icon: "plus" })}
      ${when(devices.length > 1, () => button("Sign out the others", signOutOthers))}
    </div>
    <p class="quiet">
      Your device link brings you back in any browser. Keep it secret: whoever has it is you.
    </p>
    ${button("Copy device link", copyDeviceLink, { icon: "link" })}`;

/** @param {number} known How many devices there are now. @param {AbortSignal} signal */
async function showCode(known, signal) {
  const { code, expires_at, link, qr } = await connection.request("pair.new", { site: fullUrl("") });
  signal.throwIfAborted();
  const place = (link ?? fullUrl("/profile")).replace(/^\w+:\/\/|#.*/g, "");
  const dialog = openDialog(
    "Add a device",
    html`<p>
        Scan this with the other device, or open <strong class="address">${place}</strong> there and type the
        code.
      </p>
      ${qrCode(qr)}
      <p class="pairing-code">${code}</p>
      <p class="quiet">It works once, for ten minutes. Whoever uses it plays as you.</p>`,
  );
  /** @param {string} why */
  const close = (why) => {
    if (dialog.open) toast(why);
    dialog.close();
  };
  const timer = setTimeout(() => close("that code has expired"), expires_at - connection.now());
  const waiting = new AbortController();
  dialog.addEventListener("close", () => {
    clearTimeout(timer);
    waiting.abort();
  });
  const check = async () => (await readDevices(signal)).length > known && close("device added");
  connection.on("player", () => check().catch(() => {}), waiting.signal);
}

/** @param {string[]} rows */
function qrCode(rows) {
  const side = rows.length + 2 * QR_MARGIN;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ 0: run, index }) => `M${index} ${y + 0.5}h${run.length}`),
  );
  return html`<svg
    class="qr"
    role="img"
    aria-label="QR code"
    viewBox="${-QR_MARGIN} ${-QR_MARGIN} ${side} ${side}"
  >
    ${svg`<path d=${runs.join("")} />`}
  </svg>`;
}

async function signOutOthers() {
  const content = html`<p>
    Their device links stop working too. This device's own link still works, for whoever has it.
  </p>`;
  await ask("Sign out the others?", content, "Sign out", (signal) =>
    connection.insist("devices.clear", {}, signal),
  );
  await showPage();
  toast("your other devices are signed out");
}

/** @param {Account} account */
function formerPlayer(account) {
  async function remove() {
    const content = html`<p>
        To play as ${playerName(account.player)} here again, you will need a code or a device link.
      </p>
      ${await unsentWarning(account.player)}`;
    await ask("Remove from this device?", content, "Remove", async () => {
      await clearGames(account.player);
      dropFormerPlayer(account.player);
    });
    await showPage();
  }
  return html`<li>
    <span class="what"><strong>${playerName(account.player)}</strong><small>Played here before</small></span>
    ${button("Switch back", () => switchBack(account))}
    ${button("Remove", remove, { icon: "close", class: "icon-only" })}
  </li>`;
}
