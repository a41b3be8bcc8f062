/** @import {Race, Visit} from "../types.js" */
import { reportButton } from "../features/house/report.js";
import { mountTable } from "../features/play/open.js";
import { showRivals } from "../features/races/rivals.js";
import { setTitle, showPage } from "../lib/router.js";
import { connection } from "../net/connection.js";

/** @param {Visit} visit */
export async function show({ root, path, signal }) {
  const table = await openTable(root, path[1] ?? "", signal);
  const { race } = table.feed.view;
  if (!race) return;
  const follow = (/** @type {{race: Race}} */ push) => push.race.id === race && showRivals(table, push.race);
  await connection.follow("race", { race }, follow, signal);
  // One who leaves the race's club is no longer shown its standings.
  connection.on("club.left", () => showPage(), signal);
}

/** Makes a game the whole page. @param {HTMLElement} root @param {string} id @param {AbortSignal} signal */
export async function openTable(root, id, signal) {
  const table = await mountTable(root, id, signal);
  setTitle(table.variant.name);
  table.add("menu", () => reportButton(table.feed.view.player, id), signal);
  return table;
}
