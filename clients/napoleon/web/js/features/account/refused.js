import { sentence } from "../../lib/format.js";
import { link } from "../../lib/html.js";
import { connection } from "../../net/connection.js";
import { banner } from "../lists/lists.js";

/** What a banned or signed-out player sees where a newcomer is told that they have nothing yet. Else null. */
export const signedOutCard = () =>
  connection.refusal &&
  banner(
    "You are signed out",
    sentence(connection.refusal.message),
    link("/profile", "Go to your profile", "button gold"),
  );
