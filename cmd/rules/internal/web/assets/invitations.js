// The author's side of shared games: their links, and their files.

import * as api from "./api.js";
import { button, byId, html, notify, spoken } from "./dom.js";
import { live } from "./host.js";

/**
 * @param {string} name
 * @param {string} address
 */
function linkRow(name, address) {
  const field = html("input", { value: address, readonly: true, "aria-label": `Link for ${name}` });
  const copy = button({}, async () => {
    field.select();
    copy.textContent = await navigator.clipboard.writeText(address).then(() => "Copied", () => "Selected");
  }, "Copy");
  return html("li", {}, html("a", { href: address, target: "_blank", rel: "noreferrer" }, name), field, copy);
}

/** @param {api.Invitation} invitation */
const standing = ({ turns, result, over, file }) => `${over ? spoken(result) : "Going on"}, after ${turns} ${turns === 1 ? "turn" : "turns"}. Kept in ${file}`;

/** @param {api.Invitation} invitation */
function invitationCard(invitation) {
  const { title, seats, prefix, id } = invitation;
  const rows = seats.map(({ player, secret }) => linkRow(spoken(player) || "Spectators", prefix + secret));
  return html("div", { class: "invitation", "data-id": id }, html("h3", {}, title), html("p", {}, standing(invitation)), html("ul", {}, ...rows));
}

/**
 * Makes the game page's card for sharing appear, if the server shares.
 * @param {() => Promise<api.Answer<api.Invitation>>} share
 */
export async function enableSharing(share) {
  byId("share").addEventListener("click", async () => {
    const { value, problem } = await share();
    if (value) byId("invitations").prepend(invitationCard(value));
    else notify(spoken(problem ?? ""));
  });
  byId("share-card").hidden = !live || !(await api.invitations()).value;
}

/** Brings the gallery's list up to date. A card stays in place, so that a link that is selected stays so. */
export async function listInvitations() {
  const { value = [] } = await api.invitations();
  byId("shared").hidden = value.length === 0;
  for (const invitation of value) {
    const line = byId("invitations").querySelector(`[data-id="${CSS.escape(invitation.id)}"] p`);
    if (!line) byId("invitations").prepend(invitationCard(invitation));
    else if (line.textContent !== standing(invitation)) line.textContent = standing(invitation);
  }
}
