import { connection } from "./net/connection.js";
import { getVariants } from "./net/http.js";
import { byId } from "./ui/dom.js";
import { button, render } from "./ui/html.js";
import { warn } from "./ui/messages.js";
import { startRouter } from "./ui/router.js";
import { applySettings, openSettings } from "./ui/settings.js";
import { inTab } from "./ui/storage.js";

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

/** @param {Error} refusal */
const showRefusal = (refusal) => warn(`You are signed out: ${refusal.message}`);

// The socket was opened before this file loaded, so either may have happened already.
showProblem();
if (connection.refusal) showRefusal(connection.refusal);
connection.on("state", showProblem);
connection.on("refused", showRefusal);

// Every page needs these, and reports the failure if they cannot be had.
getVariants().catch(() => {});
startRouter();
if (inTab.get("races")) import("./ui/callback.js");
