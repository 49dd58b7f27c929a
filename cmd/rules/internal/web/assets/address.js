// The address holds the game after its #, as in
// /play/NAME#p.size=5&seat.black=easy&turns=@a1+@b2&at=1
// Of a game with secrets it holds no turn, but the name under which the host has them.

/** @import {Game} from "./api.js" */

import { pathOf, preset } from "./host.js";

/** @returns {Game} */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @type {(prefix: string) => Record<string, string>} */
  const group = (prefix) =>
    Object.fromEntries([...fields].filter(([key]) => key.startsWith(prefix)).map(([key, value]) => [key.slice(prefix.length), value]));
  const turns = (fields.get("turns") ?? "").split(/\s+/).filter(Boolean);
  const at = Number.parseInt(fields.get("at") ?? "", 10);
  const turned = Number.parseInt(fields.get("turned") ?? "", 10);
  return {
    params: location.hash ? group("p.") : preset,
    saved: group("saved."),
    seats: group("seat."),
    start: fields.get("start") ?? "",
    turns,
    at: at >= 0 && at < turns.length ? at : turns.length,
    steps: fields.getAll("step"),
    resigned: fields.get("resigned") ?? "",
    turned: turned >= 0 && turned < 4 ? turned : undefined,
    editing: fields.has("editing"),
    held: fields.get("held") ?? "",
  };
}

/**
 * @param {string} id
 * @param {Game} [game]
 */
export function addressOf(id, game) {
  const fields = new URLSearchParams();
  for (const [name, value] of Object.entries(game?.params ?? {})) fields.set(`p.${name}`, value);
  for (const [name, value] of Object.entries(game?.saved ?? {})) fields.set(`saved.${name}`, value);
  for (const [player, level] of Object.entries(game?.seats ?? {})) fields.set(`seat.${player}`, level);
  if (game?.held) fields.set("held", game.held);
  else if (game) {
    if (game.start) fields.set("start", game.start);
    if (game.turns.length > 0) fields.set("turns", game.turns.join(" "));
    if (game.at < game.turns.length) fields.set("at", String(game.at));
    for (const step of game.steps) fields.append("step", step);
    if (game.resigned) fields.set("resigned", game.resigned);
  }
  if (game?.turned !== undefined) fields.set("turned", String(game.turned));
  if (game?.editing) fields.set("editing", "1");
  // An empty address would bring the preset back.
  if (game && Object.keys(preset).length > 0 && !fields.toString()) fields.set("at", "0");
  const readable = fields.toString().replace(/%(40|2C|3D)/g, decodeURIComponent);
  return pathOf(id) + (readable && `#${readable}`);
}
