// A board whose points are too small for a finger is enlarged, and scrolls sideways. A button shows all of it again.

import { byId } from "./dom.js";
import { recall, remember } from "./storage.js";

/** In pixels between neighbours: what is too small, and what it is enlarged to. */
const SMALL = 30;
const ROOMY = 38;

let steps = 0;
/** @type {boolean | undefined} */
let chosen = recall("zoom");
const finger = matchMedia("(pointer: coarse)");
const wanted = () => chosen ?? finger.matches;

/** Whether a finger may easily miss a point, as the board is now. */
export const cramped = () => byId("board").clientWidth / steps < SMALL;

function apply() {
  const [board, scroller, toggle] = [byId("board"), byId("scroller"), byId("zoom")];
  const [was, left] = [board.style.width, scroller.scrollLeft];
  board.style.width = "";
  toggle.hidden = !steps || !cramped();
  toggle.textContent = wanted() ? "Whole board" : "Enlarge";
  if (toggle.hidden || !wanted()) return;
  board.style.width = `${ROOMY * steps}px`;
  scroller.scrollLeft = was ? left : (scroller.scrollWidth - scroller.clientWidth) / 2;
}

/** @param {number} width Of the drawing, in steps between neighbours. */
export function fit(width) {
  if (width === steps) return;
  steps = width;
  apply();
}

/** @param {Element | undefined} point It is brought into sight sideways, and the page stays where it is. */
export function reveal(point) {
  if (!point) return;
  const [box, frame] = [point.getBoundingClientRect(), byId("scroller").getBoundingClientRect()];
  if (box.left < frame.left || box.right > frame.right) byId("scroller").scrollLeft += box.left - frame.left - frame.width / 2;
}

byId("zoom").addEventListener("click", () => {
  remember("zoom", (chosen = !wanted()));
  apply();
});
addEventListener("resize", apply);
finger.addEventListener("change", apply);
