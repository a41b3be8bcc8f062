/** @import {Visit} from "../types.js" */
import { showDisplay } from "../features/tv/display.js";
import { keepAwake } from "../lib/awake.js";
import { setTitle } from "../lib/router.js";

/** @param {Visit} visit */
export async function show(visit) {
  setTitle("Projector");
  await showDisplay(visit);
  keepAwake(visit.signal);
}
