import { showPage } from "../../lib/router.js";
import { connection } from "../../net/connection.js";
import { refusedWith } from "../../net/errors.js";
import { get } from "../../net/http.js";

/** Shows the page afresh once the viewer is out of a club. @param {() => string | null} club @param {AbortSignal} signal */
export function leaveWhenOut(club, signal) {
  connection.on("club.left", (push) => push.club === club() && showPage(), signal);
  // No push comes for what happened without a connection.
  const check = () =>
    get(`clubs/${club()}`, signal).catch(
      (error) => void (refusedWith(error, "forbidden", "not_found") && showPage()),
    );
  connection.on("open", () => club() && check(), signal);
}
