// The first page: a card for each game of the catalog, in groups, under a field that searches them.

import { addressOf } from "./address.js";
import * as api from "./api.js";
import { byId, html, notify, typed } from "./dom.js";
import { enableOpenButton } from "./files.js";
import { live } from "./host.js";
import { listInvitations } from "./invitations.js";

const POLL_MS = 1000;

/**
 * @param {HTMLElement} link
 * @param {string} id
 */
async function fillCard(link, id) {
  const { value, problem, version } = await api.summary(id);
  link.dataset.version = version;
  link.classList.toggle("faulty", !value);
  if (value) {
    const src = URL.createObjectURL(new Blob([value.svg], { type: "image/svg+xml" }));
    link.replaceChildren(html("img", { src, alt: "" }), html("h3", {}, value.title), html("p", {}, value.about));
  } else {
    link.replaceChildren(html("div", { class: "blank" }), html("h3", {}, id), html("p", {}, problem ?? ""));
  }
  link.removeAttribute("aria-busy");
}

// Each picture takes a run of its script, so a card is filled only when it comes near the screen.
const nearby = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) {
    if (!isIntersecting || !(target instanceof HTMLElement)) continue;
    nearby.unobserve(target);
    target.setAttribute("aria-busy", "true");
    fillCard(target, target.dataset.id ?? "");
  }
}, { rootMargin: "400px" });

/** @param {api.Entry} entry */
function card({ id, title, keywords }) {
  const link = html("a", { class: "card", href: addressOf(id), "data-id": id }, html("div", { class: "blank" }), html("h3", {}, title));
  nearby.observe(link);
  return html("li", { "data-keywords": keywords }, link);
}

/** @param {string} wanted */
function search(wanted) {
  const words = wanted.toLowerCase().split(/\s+/);
  const sections = [...byId("groups").querySelectorAll("section")];
  for (const section of sections) {
    const items = [...section.querySelectorAll("li")];
    for (const item of items) {
      const text = `${item.dataset.keywords} ${item.querySelector("h3")?.textContent?.toLowerCase()}`;
      item.hidden = !words.every((word) => text.includes(word));
    }
    section.hidden = items.every((item) => item.hidden);
  }
  byId("none").textContent = wanted && sections.every((section) => section.hidden) ? `No game fits “${wanted}”.` : "";
}

const field = typed("search", HTMLInputElement);
/** @type {Map<string, HTMLElement>} */
let cards = new Map();

/** @param {api.Entry[]} entries */
function showGames(entries) {
  for (const { id, edited } of entries) {
    const link = cards.get(id)?.querySelector("a");
    if (edited && link?.dataset.version && link.dataset.version !== edited) nearby.observe(link);
  }
  if (String([...cards.keys()]) === String(entries.map((entry) => entry.id))) return;
  cards = new Map(entries.map((entry) => [entry.id, cards.get(entry.id) ?? card(entry)]));
  const groups = [...new Set(entries.map((entry) => entry.group))];
  byId("groups").replaceChildren(...groups.map((group) => {
    const members = entries.flatMap((entry) => (entry.group === group && cards.get(entry.id)) || []);
    return html("section", {}, html("h2", { class: groups.length === 1 && "unseen" }, group), html("ul", {}, ...members));
  }));
  search(field.value);
}

async function refresh() {
  const { value, problem } = await api.catalog();
  if (value) showGames(value);
  else if (cards.size === 0) notify(problem ?? "");
  if (live) await listInvitations();
}

enableOpenButton();
field.addEventListener("input", () => search(field.value));
await refresh();
if (live) setInterval(() => document.hidden || refresh(), POLL_MS);
