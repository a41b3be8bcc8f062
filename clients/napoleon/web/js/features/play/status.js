/** @import {Play} from "../table/playing.js" */
import { kept } from "../../lib/device.js";
import { capital, count } from "../../lib/format.js";
import { html, when } from "../../lib/html.js";
import { connection } from "../../net/connection.js";

const SLOW_MS = 1500;

/** Says what awaits the server: a request, or moves that it has yet to store. @param {Play} play */
export function showProgress({ table, queue, signal }) {
  let slow = false;
  let timer = 0;
  /** Times the server's silence from the first command, and afresh from each answer. @param {boolean} answered */
  function time(answered) {
    if (answered || queue.idle) {
      clearTimeout(timer);
      [timer, slow] = [0, false];
    }
    if (!queue.idle) timer ||= setTimeout(() => ((slow = true), table.redraw()), SLOW_MS);
  }
  queue.on("change", () => time(false), signal);
  queue.on("done", () => time(true), signal);
  connection.on("state", () => table.redraw(), signal);
  signal.addEventListener("abort", () => clearTimeout(timer));

  function text() {
    const { request, unsaved } = queue;
    const moves = count(unsaved, "move");
    const waiting = !kept.lasting
      ? `${moves} not saved yet. Keep this tab open.`
      : table.feed.view.closes_at
        ? `${moves} to send before the contest closes.`
        : `${moves} kept on this device.`;
    if (request) return `${capital(request.activity ?? "")}…`;
    if (connection.troubled) return `Offline: ${unsaved ? waiting : "moves are sent when you are back."}`;
    return slow && unsaved ? `No answer yet: ${waiting}` : "";
  }
  table.add("status", () => when(text(), () => html`<p>${text()}</p>`), signal);
}
