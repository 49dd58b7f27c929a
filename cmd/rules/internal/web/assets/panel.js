// What stands beside the board: the status, the choices, the seats and the warnings.

/** @import {Decision, Result, View} from "./api.js" */

import { button, byId, capital, html, icon, refill, say, spoken } from "./dom.js";

/** A larger hand is shown by its number. */
const LONGEST_PILE = 12;

/**
 * @param {View} view
 * @param {string} player
 * @returns {HTMLElement[]} A dot of the player's colour; nothing for the dice.
 */
export function token({ players, picture }, player) {
  const colour = picture.colours[players.indexOf(player)];
  const dot = html("span", { class: "token" });
  dot.style.background = colour;
  return colour ? [dot] : [];
}

/** @param {Result} result */
function verdict({ winners, losers }) {
  if (winners) return `${new Intl.ListFormat("en-GB").format(winners.map(spoken))} won!`;
  return losers ? "The game is lost" : "It’s a draw";
}

/** @param {Result} result */
function summary({ reason, scores = {}, places = {} }) {
  const scored = Object.entries(scores).map(([name, score]) => `${name} ${score}`);
  const ranking = Object.entries(places).sort((a, b) => a[1] - b[1]);
  const placed = ranking.map(([name, place]) => `${place}. ${name}`);
  const sentences = [capital(reason), scored.length > 0 && `Score: ${scored.join(", ")}`, placed.length > 0 && `Places: ${placed.join(", ")}`];
  return `${sentences.filter(Boolean).join(". ")}.`;
}

/**
 * @param {View} view
 * @param {string} advice
 * @param {{editing: boolean, yours: boolean}} how Whether a position is being set up, and whether a guest is to move.
 */
export function showStatus(view, advice, { editing, yours }) {
  const { player } = view;
  const result = editing ? undefined : view.result;
  let headline = `${spoken(player)}${yours ? " (you)" : ""} to ${view.rolling ? (view.secrets?.chance ?? "roll") : "play"}`;
  if (view.secrets?.pass) headline = `Pass the device to ${spoken(player)}`;
  if (result) [headline, advice] = [verdict(result), summary(result)];
  if (editing) [headline, advice] = ["Setting up", "Choose a piece below, and click where it goes. Drag a piece to move it."];
  const tokens = (result ? (result.winners ?? []) : editing ? [] : [player]).flatMap((name) => token(view, name));
  if (byId("status").textContent !== headline) byId("status").replaceChildren(...tokens, headline);
  byId("main").classList.toggle("over", Boolean(result));
  say("announcements", editing ? "" : view.announcements.map((words) => `${capital(words).replace(/[^.!?]$/, "$&.")}`).join(" "));
  const last = view.turns[view.at - 1];
  say("last", last ? `${last.player} played ${last.shown ?? last.text}.` : "");
  say("advice", advice);
}

/**
 * @param {View} view
 * @param {boolean} rolled
 */
export function showDiceAndNotes(view, rolled) {
  const { picture } = view;
  const dice = picture.dice.map((value, i) => html("span", { role: "img", "aria-label": `die: ${value}` }, icon(`die-${i}`)));
  const roller = view.players[picture.roller];
  const stale = view.rolling || roller !== view.player;
  byId("dice").classList.toggle("rolled", rolled);
  byId("dice").classList.toggle("stale", stale);
  byId("dice").replaceChildren(...(dice.length > 0 ? [html("span", {}, `${spoken(roller)} ${stale ? "had" : "has"} rolled`), ...dice] : []));
  byId("notes").replaceChildren(...picture.notes.map((note) => html("li", {}, note)));
}

/** @param {string[]} warnings */
export function showWarnings(warnings) {
  byId("warnings-card").hidden = warnings.length === 0;
  say("warnings-count", warnings.length === 1 ? "1 warning" : `${warnings.length} warnings`);
  // The same text stays in place, so that a turn does not undo the reader's selection.
  if (byId("warnings").textContent !== warnings.join("")) byId("warnings").replaceChildren(...warnings.map((text) => html("pre", {}, text)));
}

/**
 * @param {View} view
 * @param {Decision} decision
 */
export function nameOf(view, decision) {
  if (decision.act === "stop") return view.steps.length > 0 ? "Stop here" : "Pass";
  return spoken((decision.act !== "named" && decision.label) || decision.text.replace("=", " "));
}

/**
 * @param {View} view
 * @param {Decision} decision
 * @param {boolean} hinted
 * @param {() => void} choose
 */
export function choiceButton(view, decision, hinted, choose) {
  const picture = decision.kind >= 0 ? [icon(`kind-${decision.kind}`)] : [];
  const warning = decision.warning ? [html("small", {}, `Careful: then ${decision.warning}.`)] : [];
  return button({ class: hinted && "hinted", "data-key": decision.text }, choose, ...picture, nameOf(view, decision), ...warning);
}

/**
 * @param {View} view
 * @param {string} owner
 */
function hand({ picture: { kinds } }, owner) {
  const several = kinds.filter((kind) => kind.owner === owner && kind.hand >= 0).length > 1;
  const piles = kinds.flatMap((kind, i) => {
    if (kind.owner !== owner || kind.hand <= 0) return [];
    const icons = Array.from({ length: several ? 1 : Math.min(kind.hand, LONGEST_PILE) }, () => icon(`kind-${i}`));
    return [html("span", { class: "pile" }, html("span", {}, ...icons), `${kind.hand} ${several ? kind.name : "in hand"}`)];
  });
  return html("div", { class: "hand" }, ...piles);
}

/**
 * @param {View} view
 * @param {Record<string, string>} seats
 * @param {string | ((player: string, level: string) => void)} seat What changes a seat, for which an empty level is a person;
 *   or a guest's own.
 */
export function showSeats(view, seats, seat) {
  /** @param {string} player */
  const sitter = (player) => {
    if (typeof seat === "string") return html("span", {}, player === seat ? "You" : seats[player] ? `Computer: ${seats[player]}` : "");
    const options = view.levels.map((level) => html("option", { value: level, selected: seats[player] === level }, `Computer: ${level}`));
    const select = html("select", { "aria-label": `Who plays ${player}`, "data-key": player }, html("option", { value: "" }, "Person"), ...options);
    select.addEventListener("change", () => seat(player, select.value));
    return select;
  };
  // The rows outlive a turn, so that a list stays open while the computer plays.
  const list = byId("seats");
  const cast = JSON.stringify([view.players, view.picture.colours, seats]);
  if (list.dataset.cast !== cast) {
    list.dataset.cast = cast;
    const rows = view.players.map((player) => html("li", {}, ...token(view, player), html("b", {}, spoken(player)), sitter(player), html("div")));
    refill(list, [...rows, html("li", {}, html("div"))]);
  }
  [...view.players, ""].forEach((owner, i) => {
    const row = list.children[i];
    const piles = hand(view, owner);
    row.lastChild?.replaceWith(piles);
    row.toggleAttribute("hidden", !owner && !piles.hasChildNodes());
    row.setAttribute("aria-current", String(Boolean(owner) && owner === view.player));
  });
}
