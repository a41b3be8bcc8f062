// Founding, joining and managing a club.

/** @import {Club} from "../../protocol.js" */
/** @import {Values} from "../../lib/dialog.js" */
/** @import {Content} from "../../lib/html.js" */
import { fullUrl } from "../../lib/address.js";
import { ask, copy, form } from "../../lib/dialog.js";
import { button, field, html, namedChoices, panel, select } from "../../lib/html.js";
import { toast, warn } from "../../lib/messages.js";
import { navigate } from "../../lib/router.js";
import { connection, newKey } from "../../net/connection.js";
import { asPlayer, check, isMe } from "../../net/identity.js";

/** The code is in the fragment, which no server, proxy or link preview is sent. @param {Club} club */
export const copyInvitation = ({ id, code }) => copy(fullUrl(`/club/${id}#code=${code}`), "invitation");

/** @param {string} label @param {string} name @param {string} value @param {boolean} required */
const nameField = (label, name, value, required) =>
  field(
    label,
    html`<input name=${name} value=${value} ?required=${required} autocomplete="off" dir="auto" />`,
  );

/** Members want to know who is who, and a guest's name is made up. */
const ownNameField = () =>
  nameField("Your name, as everyone sees it (optional)", "own", connection.player?.name ?? "", false);

/**
 * A form that leads into a club, where the reader may also take a name. If either would be refused, neither happens.
 * @param {Content} content @param {string} verb
 * @param {(signal: AbortSignal, values: Values) => Promise<{club: Club}>} enter
 */
function entryForm(content, verb, enter) {
  /** @param {AbortSignal} signal @param {Values} values */
  async function submit(signal, values) {
    const name = values.own.trim() && values.own !== connection.player?.name && values.own;
    if (name) await check("rename", { name });
    const { club } = await enter(signal, values);
    if (name)
      await asPlayer("rename", { name }, signal).then(
        ({ player }) => (connection.player = player),
        (error) => warn(`you are in the club, but your name is unchanged: ${error.message}`),
      );
    return club;
  }
  return form([content, ownNameField()], verb, submit, ({ id }) => navigate(`/club/${id}`));
}

export function foundingForm() {
  const key = newKey();
  return entryForm(nameField("The club's name", "name", "", true), "Found the club", (signal, { name }) =>
    asPlayer("club.new", { name, key }, signal),
  );
}

/** @param {string} club @param {string} code */
export const joiningForm = (club, code) =>
  entryForm(null, "Join the club", (signal) => asPlayer("club.join", { club, code }, signal));

/** What the viewer may do with the club. @param {Club} state */
export function managePanel(state) {
  const [club, owned] = [state.id, isMe({ id: state.owner })];
  const others = state.members.filter((member) => !isMe(member)).sort((a, b) => a.name.localeCompare(b.name));
  const member = field("Member", select("player", [["", "Choose…"], ...namedChoices(others)], ""));
  const chosen = (/** @type {string} */ player) => {
    if (!player) throw new Error("choose a member");
    return { club, player };
  };
  const text = (/** @type {string} */ words) => html`<p>${words}</p>`;
  /** @param {string} label @param {unknown} content @param {Parameters<typeof ask>[3]} submit @param {boolean} [disabled] */
  const action = (label, content, submit, disabled) =>
    button(label, () => ask(label, content, label, submit), { disabled });
  /** @param {string} label @param {string} warning @param {"club.leave" | "club.close"} type */
  const departure = (label, warning, type) =>
    button(label, async () => {
      await ask(label, text(warning), label, (signal) => asPlayer(type, { club }, signal));
      navigate("/club");
    });
  const after = !owned
    ? ""
    : others.length
      ? " The member of longest standing becomes its owner."
      : " It then closes.";
  const leave = departure("Leave", `You will need an invitation to come back.${after}`, "club.leave");
  const owners = [
    action("Rename", nameField("The club's name", "name", state.name, true), (signal, { name }) =>
      asPlayer("club.rename", { club, name }, signal),
    ),
    action("Change the link", text("Earlier invitations stop working. Members stay."), async (signal) => {
      await asPlayer("club.relink", { club }, signal);
      toast("the link has changed");
    }),
    action(
      "Remove a member",
      [member, text("The link changes too, so that they cannot come back with it.")],
      (signal, { player }) => asPlayer("club.leave", chosen(player), signal),
      !others.length,
    ),
    action(
      "Hand over",
      [member, text("They become the owner, and you stay a member.")],
      (signal, { player }) => asPlayer("club.transfer", chosen(player), signal),
      !others.length,
    ),
    departure("Close the club", "This cannot be undone. Members keep their games and points.", "club.close"),
  ];
  return panel(
    owned ? "Your club" : "Membership",
    html`<div class="actions">${owned ? owners : null}${leave}</div>`,
  );
}
