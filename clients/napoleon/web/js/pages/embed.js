/** @import {Visit} from "../types.js" */
import { showDisplay } from "../features/tv/display.js";
import { embedded } from "../lib/address.js";
import { setTitle } from "../lib/router.js";

/** @param {Visit} visit */
export async function show(visit) {
  // Reached by a link from another page, whose socket may be signed in.
  if (!embedded) return location.reload();
  const query = new URLSearchParams(location.search);
  setTitle("Solitaire");
  document.documentElement.classList.toggle("transparent", query.has("transparent"));
  await showDisplay(visit, { cheers: query.has("reactions") });
}
