/** @import {Replay as Moves} from "../protocol.js" */
/** @import {Replay} from "../features/table/replay.js" */
/** @import {Visit} from "../types.js" */
import { heading, renderPage } from "../features/lists/lists.js";
import { review } from "../features/review/review.js";
import { showUnstored } from "../features/review/unstored.js";
import { form } from "../lib/dialog.js";
import { count, isLive, STATUS } from "../lib/format.js";
import { field, html, link, panel } from "../lib/html.js";
import { navigate, remember, setTitle } from "../lib/router.js";
import { fetchRoute } from "../net/http.js";

/** The server's limit. A larger file is not read into memory only to be refused. */
const MAX_BYTES = 1_000_000;

/** Asks for a record, or reviews the one that is kept with this history entry. @param {Visit} visit */
export async function show(visit) {
  /** @type {{bytes: ArrayBuffer, game: Moves} | undefined} */
  const opened = history.state?.opened;
  setTitle(opened ? "Record" : "Open a record");
  if (!opened) return ask(visit);
  const analyse = () => fetchRoute("records/analysis", "json", visit.signal, opened.bytes);
  await showUnstored(visit, opened.game, [introduce, (replay) => review(replay, analyse)]);
}

/** @param {Replay} replay */
function introduce(replay) {
  const { status, latest } = replay.table.feed;
  replay.result = () =>
    html`<div>
        <h2>${isLive(status) ? "Unfinished" : STATUS[status]}</h2>
        <p class="quiet">A record of ${count(latest.event.moves, "move")}</p>
      </div>
      ${link("/record", "Open another", "button")}`;
}

/** @param {Visit} visit */
function ask({ root }) {
  /** @type {File | undefined} */
  let file;

  /** @param {AbortSignal} signal @param {Record<string, string>} values */
  async function open(signal, { text }) {
    // A file goes as it is, since the server knows more encodings than a browser would guess.
    const source = file ?? new Blob([text]);
    file = undefined;
    if (!source.size)
      throw new Error(source instanceof File ? "that file is empty" : "choose a file, or paste a record");
    if (source.size > MAX_BYTES) throw new Error("that is too large to be a record");
    const bytes = await source.arrayBuffer();
    return { bytes, game: await fetchRoute("records", "json", signal, bytes) };
  }
  /** @param {object} opened */
  function showOpened(opened) {
    navigate("/record", { replace: false });
    remember({ opened });
  }
  /** @param {{target: HTMLInputElement}} event */
  function chosen({ target }) {
    file = target.files?.[0];
    target.form?.requestSubmit();
    // So that the same file can be chosen again, once it is mended.
    target.value = "";
  }

  const fields = [
    field("Choose a file", html`<input type="file" @change=${chosen} />`),
    field(
      "Or paste a record",
      html`<textarea name="text" rows="9" spellcheck="false" autocapitalize="off"></textarea>`,
    ),
  ];
  const about =
    "A record is a game as text. Review it here, or play on from any point. The server does not keep it.";
  const content = panel("Record", form(fields, "Open", open, showOpened));
  renderPage(root, [heading("Records", "Open a record", about), content], "narrow");
}
