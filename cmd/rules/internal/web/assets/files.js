// Saved games and golden cases.

import { addressOf } from "./address.js";
import * as api from "./api.js";
import { byId, html, notify, typed } from "./dom.js";
import { recall, remember } from "./storage.js";

const WARNINGS = "opened";

/** @param {api.Opened} opened */
function goTo({ id, chosen, warnings, ...game }) {
  // What the file has only because it was the default then holds for this game, and not for the next.
  const params = Object.entries(game.params);
  game.params = Object.fromEntries(params.filter(([name]) => chosen.includes(name)));
  game.saved = Object.fromEntries(params.filter(([name]) => !chosen.includes(name)));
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

/** Makes the page's Open button work. */
export function enableOpenButton() {
  const input = typed("file", HTMLInputElement);
  byId("open").addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    const { value, problem } = await api.open(file);
    input.value = "";
    if (value) goTo(value);
    else notify(problem ?? "");
  });
}

/**
 * @param {string} name
 * @param {api.Answer<string>} answer
 */
export function download(name, { value, problem }) {
  if (!value) return notify(problem ?? "");
  const href = URL.createObjectURL(new Blob([value], { type: "application/octet-stream" }));
  html("a", { href, download: `${name.replace(/\.star$/, "")}.game` }).click();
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
