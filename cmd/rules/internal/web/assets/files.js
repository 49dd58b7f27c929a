// Saved games and golden cases.

import { addressOf } from "./address.js";
import * as api from "./api.js";
import { byId, html, notify, typed } from "./dom.js";
import { recall, remember } from "./storage.js";

const WARNINGS = "opened";
const COLLECTION = "collection";

/** A request holds no more of another program's file than this, which is hundreds of games. */
const RECORD_BYTES = 1 << 20;

/** @typedef {{id: string, name: string, bytes: string, titles: string[], number: number}} Collection A file of several games. */

/** @param {api.Opened} opened */
async function goTo({ id, chosen, warnings, secret, params: all, seats, start, turns, at, steps, resigned }) {
  /** @type {api.Game} */
  const game = { params: all, seats, start, turns, at, steps, resigned, editing: false };
  // What the file has only because it was the default then holds for this game, and not for the next.
  const params = Object.entries(game.params);
  game.params = Object.fromEntries(params.filter(([name]) => chosen.includes(name)));
  game.saved = Object.fromEntries(params.filter(([name]) => !chosen.includes(name)));
  if (secret) {
    const { held, problem } = await api.view(id, game, {});
    if (!held) return notify(problem ?? "");
    game.held = held;
  }
  remember(WARNINGS, warnings);
  const address = new URL(addressOf(id, game), location.href);
  if (address.pathname !== location.pathname) return location.assign(address);
  history.pushState(null, "", address);
  dispatchEvent(new Event("hashchange"));
}

/** @returns {string[]} Those of a saved game that has just been opened, once. */
export function takeFileWarnings() {
  /** @type {string[]} */
  const warnings = recall(WARNINGS) ?? [];
  remember(WARNINGS, undefined);
  return warnings;
}

/**
 * @param {string} name
 * @param {Blob} contents
 * @param {string} from
 * @param {number} number
 */
async function open(name, contents, from, number) {
  const { value, problem } = await api.open(name, contents, from, number);
  if (!value) return notify(problem ?? "");
  const { id, titles = [] } = value;
  // The file is kept, since its game may have another page.
  const bytes = titles.length > 1 && new Uint8Array(await contents.arrayBuffer()).reduce((text, byte) => text + String.fromCharCode(byte), "");
  remember(COLLECTION, bytes ? { id, name, bytes, titles, number: value.number } : undefined);
  await goTo(value);
  showCollection(from);
}

/** @param {string} id Of the page's game. It offers the other games of the file that was opened last. */
function showCollection(id) {
  /** @type {Collection | undefined} */
  const kept = recall(COLLECTION);
  const list = document.getElementById("collection");
  if (!(list instanceof HTMLSelectElement)) return;
  list.hidden = kept?.id !== id;
  if (!kept || list.hidden) return;
  list.replaceChildren(...kept.titles.map((title, i) => html("option", { selected: i + 1 === kept.number }, `${kept.name}: ${title}`)));
  list.onchange = () => open(kept.name, new Blob([Uint8Array.from(kept.bytes, (char) => char.charCodeAt(0))]), id, list.selectedIndex + 1);
}

/** @param {string} id Of the game on this page, if there is one. */
export function enableOpenButton(id = "") {
  const input = typed("file", HTMLInputElement);
  byId("open").addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (file) await open(file.name, /\.(pgn|pdn|sgf|epd)$/i.test(file.name) ? file.slice(0, RECORD_BYTES) : file, id, 0);
    input.value = "";
  });
  showCollection(id);
}

/**
 * @param {string} name
 * @param {api.Answer<string>} answer
 * @param {string} [extension]
 */
export function download(name, { value, problem }, extension = "game") {
  if (!value) return notify(problem ?? "");
  const href = URL.createObjectURL(new Blob([value], { type: "application/octet-stream" }));
  html("a", { href, download: `${name.replace(/\.star$/, "")}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} id
 * @param {api.Game} game
 */
export async function copyCase(id, game) {
  const { value, problem } = await api.write(id, game, "golden");
  if (!value) return notify(problem ?? "");
  const box = typed("case", HTMLTextAreaElement);
  box.value = value;
  box.hidden = false;
  box.select();
  try {
    await navigator.clipboard.writeText(value);
    notify("Copied. Paste it into a .golden file.", true);
  } catch {
    notify("The browser would not copy it. The case is selected, for you to copy.", true);
  }
}
