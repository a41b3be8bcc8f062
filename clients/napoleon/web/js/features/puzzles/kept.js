// The puzzles that the device keeps with their solutions, for when the server is away.
/** @import {KeptPuzzle} from "../../protocol.js" */
import { kept } from "../../lib/device.js";
import { connection } from "../../net/connection.js";
import { refusedWith } from "../../net/errors.js";

/** `answer` waits to be sent. @typedef {KeptPuzzle & {owner: string, answer?: string[]}} Held */

const FULL_STOCK = 5;

/** Another device may have answered some, so each page load asks once even with a full stock. */
let asked = false;

const nameOf = (/** @type {KeptPuzzle} */ { puzzle }) => `puzzle.${puzzle.id}`;

/** @returns {Promise<Held[]>} */
const allHeld = async () => (await kept.all("puzzle")).map(([, held]) => held);

/** The one with this id, or else the first that is not answered. @param {string} [id] */
export async function findKept(id) {
  const own = (await allHeld()).filter(({ owner }) => owner === connection.player?.id);
  return own.find(({ puzzle, answer }) => (id ? puzzle.id === id : !answer));
}

/** @param {Held} held @param {string[]} answer */
export const noteAnswer = (held, answer) => kept.set(nameOf(held), { answer, ...held });

/** Sends the answers that were given offline, and fills the stock again. */
export async function restockPuzzles() {
  const owner = connection.player?.id;
  for (const held of await allHeld()) {
    if (held.owner === owner && held.answer)
      await connection
        .request("puzzle.answer", { puzzle: held.puzzle.id, moves: held.answer })
        .catch((error) => {
          if (!refusedWith(error, "not_found")) throw error;
        });
    if (held.owner !== owner || held.answer) await kept.remove(nameOf(held));
  }
  if (!owner || (asked && (await allHeld()).length >= FULL_STOCK)) return;
  const { puzzles } = await connection.request("puzzle.keep");
  const [given, before] = [puzzles.map(nameOf), await allHeld()];
  asked = true;
  for (const held of before)
    if (!held.answer && !given.includes(nameOf(held))) await kept.remove(nameOf(held));
  for (const each of puzzles)
    if (!before.map(nameOf).includes(nameOf(each))) await kept.set(nameOf(each), { ...each, owner });
}
