import { followAnnouncement } from "./features/house/announcement.js";
import { startOfflineUpkeep } from "./features/offline/upkeep.js";
import { resumeReminders } from "./features/races/reminder.js";
import { openSettings } from "./features/settings/dialog.js";
import { embedded } from "./lib/address.js";
import { byId } from "./lib/dom.js";
import { button, render } from "./lib/html.js";
import { warn } from "./lib/messages.js";
import { showPage, startRouter } from "./lib/router.js";
import { applySettings } from "./lib/settings.js";
import { onDevice } from "./lib/storage.js";
import { connection } from "./net/connection.js";
import { getVariants } from "./net/http.js";
import { compareVersions, followVersions, upgrade } from "./net/version.js";

const PROBLEMS = {
  unreachable: "Reconnecting…",
  blocked:
    "The server answers, but its websocket does not connect: a proxy is probably blocking websockets. " +
    "The host's log may say more.",
};

connection.start();
followVersions();

// An invite code is kept for the first game, and taken out of the address so that it is not shared by accident.
const address = new URL(location.href);
if (address.searchParams.has("invite")) {
  onDevice.set("invite", address.searchParams.get("invite"));
  address.searchParams.delete("invite");
}
// The server forgives stray punctuation after a path. This does so after a query, whose values are plain words.
address.search = address.search.replace(/(%\w\w|[^a-z\d])+$/i, "");
history.replaceState(history.state, "", address);

applySettings();
render(button("Settings", openSettings, { icon: "settings", class: "icon-only" }), byId("masthead"));

function showProblem() {
  const text = connection.problem ? PROBLEMS[connection.problem] : "";
  // A screen reader would read out even the same text again.
  if (byId("connection").textContent !== text) byId("connection").textContent = text;
  document.body.dataset.problem = connection.problem ?? "";
}

/** Each page is built into a file beside this one. @param {string} name */
async function loadPage(name) {
  // Between two pages nothing is lost by a reload.
  if (upgrade()) return new Promise(() => {});
  try {
    return await import(new URL(`pages-${name}.js`, import.meta.url).href);
  } catch (cause) {
    // The server may no longer have this version.
    await compareVersions();
    if (upgrade()) return new Promise(() => {});
    // A browser remembers that a module failed to load, so only a reload gets it.
    connection.on("open", () => location.reload());
    throw new Error("this page could not be loaded. It will come back when the server does", { cause });
  }
}

connection.on("state", showProblem);
connection.on("refused", (refusal) => warn(`You are signed out: ${refusal.message}`));

// Every page needs these, and reports the failure if they cannot be had.
getVariants().catch(() => {});
connection.on("identity", showPage);
// A page may have been refused for a ban that has ended by the next connection.
connection.on("open", () => document.querySelector(".failure") && showPage());
if (!embedded) startOfflineUpkeep();
startRouter(loadPage);
resumeReminders();
followAnnouncement();
