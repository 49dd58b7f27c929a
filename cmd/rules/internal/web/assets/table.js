// What a guest sees of the table: their seat, and the wish to take a turn back.

/** @import {Action, Table, View} from "./api.js" */

import { button, byId, refill, say, spoken } from "./dom.js";

/**
 * @param {View} view
 * @param {Table} table
 * @param {(action: Action) => void} act
 */
export function showTable(view, { seat, wish }, act) {
  /** @type {(label: string, takeBack: Action["takeBack"]) => HTMLElement} */
  const answer = (label, takeBack) => button({ "data-key": takeBack }, () => act({ takeBack }), label);
  const open = wish && !wish.refused;
  const asked = open && Boolean(seat) && !wish.agreed.includes(seat);
  let words = "";
  if (wish?.refused) words = wish.refused === wish.by ? "" : `${spoken(wish.refused)} did not agree to take the turn back.`;
  else if (wish) words = wish.by === seat ? "You have asked to take back your last turn." : `${spoken(wish.by)} asks to take back their last turn.`;
  say("wish-text", words);
  refill(byId("wish-answers"), asked ? [answer("Agree", "agree"), answer("Refuse", "refuse")] : []);
  byId("wish").hidden = !words;
  const mayAsk = !open && wish?.by !== seat && !view.result && view.turns.some((turn) => turn.player === seat);
  byId("take-back").hidden = !seat;
  byId("take-back").setAttribute("aria-disabled", String(!mayAsk));
}
