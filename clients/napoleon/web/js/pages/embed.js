/** @import {Visit} from "../types.js" */
import { embedded } from "../net/address.js";
import { showDisplay } from "../tv/display.js";
import { setTitle } from "../ui/router.js";

/** @param {Visit} visit */
export async function show(visit) {
  // Reached by a link from another page, whose socket may be signed in.
  if (!embedded) return location.reload();
  const query = new URLSearchParams(location.search);
  setTitle("Solitaire");
  document.documentElement.classList.toggle("transparent", query.has("transparent"));
  await showDisplay(visit, { reactions: query.has("reactions") });
}
