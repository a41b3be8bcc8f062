import { openSettings } from "./features/settings/dialog.js";
import { byId } from "./lib/dom.js";
import { button, render } from "./lib/html.js";
import { warn } from "./lib/messages.js";
import { showPage, startRouter } from "./lib/router.js";
import { applySettings } from "./lib/settings.js";
import { inTab } from "./lib/storage.js";
import { connection } from "./net/connection.js";
import { getVariants } from "./net/http.js";

const PROBLEMS = {
  unreachable: "Reconnecting…",
  blocked:
    "The server answers, but its websocket does not connect: a proxy is probably blocking websockets. " +
    "The host's log may say more.",
};

applySettings();
render(button("Settings", openSettings, { icon: "settings", class: "icon-only" }), byId("masthead"));

function showProblem() {
  const text = connection.problem ? PROBLEMS[connection.problem] : "";
  // A screen reader would read out even the same text again.
  if (byId("connection").textContent !== text) byId("connection").textContent = text;
  document.body.dataset.problem = connection.problem ?? "";
}

/** @param {string} name */
const loadPage = (name) =>
  import(`./pages/${name}.js`).catch((cause) => {
    // A browser remembers that a module failed to load, so only a reload gets it.
    connection.on("open", () => location.reload());
    throw new Error("this page could not be loaded. It will come back when the server does", { cause });
  });

/** @param {Error} refusal */
const showRefusal = (refusal) => warn(`You are signed out: ${refusal.message}`);

// The socket was opened before this file loaded, so either may have happened already.
showProblem();
if (connection.refusal) showRefusal(connection.refusal);
connection.on("state", showProblem);
connection.on("refused", showRefusal);

// Every page needs these, and reports the failure if they cannot be had.
getVariants().catch(() => {});
connection.on("identity", showPage);
startRouter(loadPage);
if (inTab.get("races")) import("./features/races/reminder.js");
