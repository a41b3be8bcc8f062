// While the server is there: sends what was played without it, and prepares for the next time.
import { allSaved, dropOldCopies, isOwn, savedGames } from "../../game/saved.js";
import { serially } from "../../lib/emitter.js";
import { complain } from "../../lib/messages.js";
import { connection } from "../../net/connection.js";
import { getKept } from "../../net/http.js";
import { clearSignedOut } from "./clearing.js";
import { explainWaits } from "./waits.js";

/** So that the page in view gets the network and the solver first. */
const PREPARE_AFTER_MS = 2000;
/** A tab that held unsent moves may have closed, and the solver may have been busy. */
const AGAIN_MS = 30_000;

const sendAll = serially(async () => {
  if (!connection.online) return;
  for (const [name, saved] of await allSaved("unsent"))
    if (isOwn(saved)) await (await import("./sync.js")).send(name);
});

const prepare = serially(async () => {
  if (!connection.online) return;
  await Promise.all([getKept("lessons"), dropOldCopies()]);
  await (await import("../puzzles/kept.js")).restockPuzzles();
  await (await import("./deals.js")).restock();
});

export function startOfflineUpkeep() {
  const send = () => sendAll().catch(complain);
  const keepUp = () => {
    send();
    setTimeout(() => prepare().catch(() => {}), PREPARE_AFTER_MS);
  };
  for (const event of ["open", "identity"]) connection.on(event, keepUp);
  setInterval(keepUp, AGAIN_MS);
  savedGames.on("unsent", send);
  connection.on("signed-out", (player) => clearSignedOut(player).catch(complain));
  explainWaits();
}
