// What the script says about itself: its title, its rules and its parameters.

/** @import {Param, View} from "./api.js" */

import { byId, html, refill, spoken } from "./dom.js";

/**
 * Lays out a paragraph of a docstring: a list, an indented diagram, or text that may end in a list.
 * @param {string} text
 * @returns {HTMLElement[]}
 */
function paragraph(text) {
  if (/^ {2,}[^ *-]/.test(text)) return [html("pre", {}, text)];
  const [lead, ...items] = text.split(/^ *[-*] /m);
  const heading = /^[^\n.]{1,50}:?\n?$/.test(lead);
  return [
    ...(lead.trim() ? [html(heading ? "h3" : "p", {}, lead)] : []),
    ...(items.length > 0 ? [html("ul", {}, ...items.map((item) => html("li", {}, item)))] : []),
  ];
}

/** @param {Param} param */
function control({ name, type, value, choices, min, max }) {
  const named = { name, "data-key": name };
  if (type === "bool") return html("input", { ...named, type: "checkbox", checked: value === "true" });
  if (choices) return html("select", named, ...choices.map((choice) => html("option", { value: choice, selected: choice === value }, choice)));
  if (type === "string") return html("input", { ...named, value });
  return html("input", { ...named, type: "number", value, min, max, step: type === "int" ? 1 : "any", required: true });
}

/**
 * @param {Param} param
 * @param {(param: Param, value: string) => void} [set]
 */
function field(param, set) {
  const input = control(param);
  input.disabled = !set;
  input.addEventListener("change", () => {
    if (!input.reportValidity()) return;
    set?.(param, input instanceof HTMLInputElement && input.type === "checkbox" ? String(input.checked) : input.value);
  });
  return html("label", {}, html("b", {}, spoken(param.name)), input, html("small", {}, param.doc));
}

let shown = "";

/**
 * @param {View} view
 * @param {(param: Param, value: string) => void} [set] Without it, the parameters cannot be changed.
 */
export function showAbout({ title, rules, params }, set) {
  const about = JSON.stringify([title, rules, params]);
  if (about === shown) return;
  shown = about;
  byId("title").textContent = title;
  byId("rules").replaceChildren(...rules.split(/\n\s*\n/).flatMap(paragraph));
  byId("rules-card").hidden = !rules.trim();
  refill(byId("params"), params.map((param) => field(param, set)));
  byId("params-card").hidden = params.length === 0;
}
