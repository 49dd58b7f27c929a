// The list of turns. Its items outlive a turn, so that a click or a scroll is not lost while the computer plays.

/** @import {View} from "./api.js" */

import { button, byId, html } from "./dom.js";
import { token } from "./panel.js";

/**
 * @param {HTMLElement} list
 * @param {Element | null} item
 */
function inSight(list, item) {
  return !(item instanceof HTMLElement) || (item.offsetTop >= list.scrollTop - 4 && item.offsetTop + item.offsetHeight <= list.scrollTop + list.clientHeight + 4);
}

let pressed = false;
byId("turns").addEventListener("pointerdown", () => (pressed = true));
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (pressed = false));

/**
 * @param {View} view
 * @param {(at: number) => void} goTo
 */
export function showTurns(view, goTo) {
  const list = byId("turns");
  const before = list.querySelector("li:has([aria-current])");
  const wasLast = before === list.lastElementChild;
  const following = inSight(list, before);
  const focused = list.contains(document.activeElement);

  const turns = [{ text: "Start", player: "" }, ...view.turns.map(({ text, shown, player }) => ({ text: shown ?? text, player }))];
  const keys = turns.map(({ text, player }) => JSON.stringify([text, player, view.picture.colours[view.players.indexOf(player)]]));
  const differs = [...list.children].findIndex((item, at) => item.getAttribute("data-turn") !== keys[at]);
  while (differs >= 0 && list.children.length > differs) list.lastElementChild?.remove();
  const grown = list.children.length < turns.length;
  for (let at = list.children.length; at < turns.length; at++) {
    const { text, player } = turns[at];
    const attributes = { "aria-label": at > 0 && `Turn ${at}, ${player}: ${text}`, title: view.turns[at - 1]?.text, tabindex: -1 };
    list.append(html("li", { "data-turn": keys[at] }, button(attributes, () => goTo(at), ...token(view, player), text)));
  }

  before?.firstElementChild?.removeAttribute("aria-current");
  before?.firstElementChild?.setAttribute("tabindex", "-1");
  const current = list.children[view.at];
  const chosen = current.querySelector("button");
  chosen?.setAttribute("aria-current", "step");
  chosen?.setAttribute("tabindex", "0");
  // A reader who has scrolled away is left there while the game merely goes on.
  const wanted = current !== before && !pressed && (following || !(wasLast && grown));
  if (wanted && current instanceof HTMLElement && !inSight(list, current)) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  if (focused) chosen?.focus({ preventScroll: true });
}
