import { connection } from "./net/connection.js";
import { byId, button } from "./ui/dom.js";
import { warn } from "./ui/messages.js";
import { startRouter } from "./ui/router.js";
import { applySettings, openSettings } from "./ui/settings.js";

applySettings();
document
  .querySelector(".masthead")
  ?.append(button("Settings", openSettings, { icon: "settings", class: "icon-only" }));

connection.on("state", () => {
  byId("connection").textContent = connection.troubled ? "Reconnecting…" : "";
});
connection.on("disowned", (error) => warn(`You are signed out: ${error.message}`));
connection.start();

startRouter({
  "": () => import("./pages/lobby.js"),
  play: () => import("./pages/play.js"),
  game: () => import("./pages/game.js"),
  daily: () => import("./pages/daily.js"),
  race: () => import("./pages/race.js"),
  player: () => import("./pages/profile.js"),
  profile: () => import("./pages/profile.js"),
});
