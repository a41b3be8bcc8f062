// The page's first script. It needs few others, so the socket opens while the rest are still loading.

import { onDevice } from "../lib/storage.js";
import { connection } from "./connection.js";

connection.start();

// An invite code is kept for the first game, and taken out of the address so that it is not shared by accident.
const address = new URL(location.href);
if (address.searchParams.has("invite")) {
  onDevice.set("invite", address.searchParams.get("invite"));
  address.searchParams.delete("invite");
}
// The server forgives stray punctuation after a path. This does so after a query, whose values are plain words.
address.search = address.search.replace(/(%\w\w|[^a-z\d])+$/i, "");
history.replaceState(history.state, "", address);
