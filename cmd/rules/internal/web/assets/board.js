// The board: the server's drawing, under a layer of points that take clicks, drags and keys.

/** @import {Picture, Point, View} from "./api.js" */

import { byId, svg, typed } from "./dom.js";
import { STEP, animate, pieceAt } from "./motion.js";
import { cramped, fit, reveal } from "./zoom.js";

/**
 * @typedef {object} Signs What to show on the points, by name.
 * @property {Set<string>} movable
 * @property {Set<string>} target
 * @property {Set<string>} [cards] Those of the targets that are cards to play.
 * @property {Set<string>} hinted
 * @property {string} selected
 * @property {Record<string, string>} [landings]
 */

/**
 * @typedef {object} Hands What a person can do to the board.
 * @property {(name: string) => void} touch
 * @property {(name: string) => void} aim A first tap, on points so small that it takes two.
 * @property {(name: string) => boolean} lift Reports whether the piece may be dragged.
 * @property {(from: string, to: string) => void} drop
 * @property {() => void} letGo
 */

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** More targets than this are shown faintly, so that they do not hide the board. */
const FEW_TARGETS = 12;

/** An edge or a corner takes a click from this near, or from the wider distance if its cell offers nothing. */
const SIDE_REACH = 0.14;
const WIDE_SIDE_REACH = 0.4;

/**
 * Returns how far a place is from an edge or a corner. Near its ends an edge gives way to the corner.
 * @param {Point} point
 * @param {number} x
 * @param {number} y
 */
function distanceToSide({ side = { x: 0, y: 0 }, ...point }, x, y) {
  const [dx, dy] = [x - point.x, y - point.y];
  const along = Math.max(-0.7, Math.min((dx * side.x + dy * side.y) / (side.x ** 2 + side.y ** 2 || 1), 0.7));
  return Math.hypot(dx - along * side.x, dy - along * side.y);
}

/** @param {Picture} picture */
const outline = ({ points, kinds }) => JSON.stringify([points.map(({ name, x, y }) => [name, x, y]), kinds.length]);

export class Board {
  #layer = typed("points", SVGSVGElement);
  #drawing = byId("drawing");
  /** @type {Picture | undefined} */
  #picture;
  /** @type {Map<string, SVGGElement>} */
  #spots = new Map();
  /** The one point that Tab stops at. */
  #cursor = "";
  /** @type {{from: Point, lifted?: boolean, piece?: SVGElement} | undefined} */
  #press;
  /** @type {{name: string, finger: boolean} | undefined} Where the click that is about to come has landed. */
  #tap;
  /** @type {Record<string, string>} */
  #landings = {};
  /** @type {string | undefined} */
  #dropped;
  #hands;

  /** @param {Hands} hands */
  constructor(hands) {
    this.#hands = hands;
    this.#layer.addEventListener("pointerdown", (event) => this.#pointerDown(event));
    this.#layer.addEventListener("pointermove", (event) => this.#pointerMove(event));
    this.#layer.addEventListener("pointerup", (event) => this.#pointerUp(event));
    this.#layer.addEventListener("click", (event) => event.detail > 0 && this.#click());
    // A swipe scrolls the page, unless it begins on a piece that can move.
    this.#layer.addEventListener("touchmove", (event) => this.#holdsPiece() && event.cancelable && event.preventDefault(), { passive: false });
    this.#layer.addEventListener("pointerleave", () => this.#mark("landing", ""));
    this.#layer.addEventListener("pointercancel", () => this.#putBack());
    this.#layer.addEventListener("keydown", (event) => this.#keyDown(event));
  }

  /**
   * @param {View} view
   * @returns {number} How many milliseconds the pieces take to settle.
   */
  draw({ picture, svg: markup, motions }) {
    const drawing = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
    this.#drawing.replaceChildren(drawing);
    this.#layer.setAttribute("viewBox", drawing.getAttribute("viewBox") ?? "");
    const { width, height } = this.#layer.viewBox.baseVal;
    byId("board").style.setProperty("--aspect", String(width / height));
    fit(width / STEP);

    const earlier = this.#picture;
    const dropped = this.#dropped;
    this.#picture = picture;
    this.#press = this.#dropped = undefined;
    if (!earlier || outline(earlier) !== outline(picture)) {
      this.#layOut(picture.points);
      return 0;
    }
    reveal(this.#spots.get(picture.points.find((point, i) => point.kind >= 0 && point.kind !== earlier.points[i].kind)?.name ?? ""));
    return animate(drawing, earlier, picture, motions, dropped);
  }

  /**
   * @param {Signs} signs
   * @param {boolean} loose Every piece may be dragged.
   */
  sign({ movable, target, cards, hinted, selected, landings = {} }, loose) {
    this.#landings = landings;
    for (const { name, own, kind, label, stack, fog } of this.#picture?.points ?? []) {
      const classes = {
        point: true,
        occupied: kind >= 0 || Boolean(label),
        movable: movable.has(name),
        loose: loose && kind >= 0,
        column: name in landings,
        target: target.has(name),
        many: target.has(name) && target.size > FEW_TARGETS,
        card: cards?.has(name),
        hinted: hinted.has(name),
        selected: name === selected,
      };
      const piece = this.#picture?.kinds[kind];
      const content = piece ? [...new Set([piece.owner, piece.name])].join(" ").trim() : fog ? "out of sight" : !label && "empty";
      const words = [own ? `${name} (${own})` : name, stack ?? content, label, classes.movable && "can move", classes.target && "can be chosen", classes.hinted && "hint"];
      const spot = this.#spots.get(name);
      spot?.setAttribute("class", Object.entries(classes).flatMap(([word, holds]) => (holds ? [word] : [])).join(" "));
      spot?.setAttribute("aria-label", words.filter(Boolean).join(", "));
      spot?.setAttribute("aria-pressed", String(classes.selected));
    }
    if (!this.#layer.contains(document.activeElement)) this.#moveCursor(selected || [...movable, ...target][0] || this.#cursor);
  }

  /** @param {string} name */
  flash(name) {
    this.#spots.get(name)?.classList.add("refused");
  }

  focus() {
    this.#spots.get(this.#cursor)?.focus({ preventScroll: true });
  }

  /** @param {Point[]} points */
  #layOut(points) {
    const focused = this.#layer.contains(document.activeElement);
    this.#spots.clear();
    for (const { name, x, y, side } of points) {
      const transform = `translate(${x * STEP} ${y * STEP})${side ? " scale(0.45)" : ""}`;
      const attributes = { role: "button", tabindex: -1, "data-point": name, transform, ...(side && { "data-side": "" }) };
      const spot = svg("g", attributes, svg("circle", { class: "area", r: 48 }), svg("circle", { class: "sign", r: 45 }));
      // Screen readers press a button by a click that no pointer made.
      spot.addEventListener("click", (event) => event.detail === 0 && this.#hands.touch(name));
      spot.addEventListener("focus", () => this.#moveCursor(name));
      this.#spots.set(name, spot);
    }
    this.#layer.replaceChildren(...this.#spots.values());
    // An endless board is laid out again as it grows, which must not cost the keyboard its place.
    this.#moveCursor(this.#spots.has(this.#cursor) ? this.#cursor : points[0].name);
    if (focused) this.focus();
  }

  /** @param {string} name */
  #moveCursor(name) {
    this.#spots.get(this.#cursor)?.setAttribute("tabindex", "-1");
    this.#spots.get(name)?.setAttribute("tabindex", "0");
    this.#cursor = name;
  }

  /**
   * Returns the point that costs least, if any costs less than the limit.
   * @param {(point: Point) => number} cost
   * @param {number} limit
   */
  #cheapest(cost, limit) {
    let best;
    for (const point of this.#picture?.points ?? []) {
      if (cost(point) < limit) [best, limit] = [point, cost(point)];
    }
    return best;
  }

  /** @param {PointerEvent} event */
  #locate(event) {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.#layer.getScreenCTM()?.inverse());
    const [x, y] = [at.x / STEP, at.y / STEP];
    const cell = this.#cheapest((point) => (point.side ? Infinity : Math.max(Math.abs(point.x - x), Math.abs(point.y - y))), 0.52);
    const reach = this.#offers(cell) ? SIDE_REACH : WIDE_SIDE_REACH;
    const offered = this.#cheapest((point) => (point.side && this.#offers(point) ? distanceToSide(point, x, y) : Infinity), reach);
    const side = this.#cheapest((point) => (point.side ? distanceToSide(point, x, y) : Infinity), SIDE_REACH);
    return { x, y, point: side ?? offered ?? cell };
  }

  /** @param {Point | undefined} point */
  #offers(point) {
    return Boolean(point && this.#spots.get(point.name)?.matches(".target, .movable"));
  }

  /** @param {PointerEvent} event */
  #pointerDown(event) {
    const { point } = this.#locate(event);
    this.#tap = undefined;
    if (event.button !== 0 || !event.isPrimary || !point) return;
    this.#press = { from: point };
    this.#layer.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #pointerMove(event) {
    const press = this.#press;
    const { x, y, point } = this.#locate(event);
    this.#mark("landing", this.#landings[point?.name ?? ""]);
    if (!press || (event.pointerType === "touch" && !this.#holdsPiece())) return;
    const [dx, dy] = [x - press.from.x, y - press.from.y];
    if (!press.lifted && Math.hypot(dx, dy) > 0.55 && this.#hands.lift(press.from.name)) {
      press.lifted = true;
      press.piece = pieceAt(this.#drawing, press.from.name);
      press.piece?.parentNode?.append(press.piece);
    }
    press.piece?.style.setProperty("translate", `${dx * STEP}px ${dy * STEP}px`);
  }

  #holdsPiece() {
    return Boolean(this.#spots.get(this.#press?.from.name ?? "")?.matches(".movable, .loose"));
  }

  /** @param {PointerEvent} event */
  #pointerUp(event) {
    const press = this.#press;
    const { point } = this.#locate(event);
    this.#putBack();
    if (!press || !point) return;
    const stayed = point.name === press.from.name;
    if (stayed && !press.lifted) this.#tap = { name: point.name, finger: event.pointerType === "touch" };
    if (stayed || !press.lifted) return;
    this.#dropped = point.name;
    this.#hands.drop(press.from.name, point.name);
  }

  /** A tap acts at its click, since only that tells whether it is the second of two. */
  #click() {
    const tap = this.#tap;
    this.#tap = undefined;
    if (!tap) return;
    if (tap.finger && cramped() && this.#spots.get(tap.name)?.matches(".target:not(.aimed)")) {
      this.#mark("aimed", tap.name);
      this.#hands.aim(tap.name);
    } else this.#hands.touch(tap.name);
  }

  /**
   * Gives a class to one point at most.
   * @param {string} word
   * @param {string | undefined} name
   */
  #mark(word, name) {
    this.#layer.querySelector(`.${word}`)?.classList.remove(word);
    this.#spots.get(name ?? "")?.classList.add(word);
  }

  #putBack() {
    this.#press?.piece?.style.removeProperty("translate");
    this.#press = undefined;
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const arrow = ARROWS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (arrow) this.#walk(arrow[0], arrow[1]);
    else if (event.key === "Enter" || event.key === " ") this.#hands.touch(this.#cursor);
    else if (event.key === "Escape") this.#hands.letGo();
    else return;
    event.preventDefault();
  }

  /**
   * Moves the focus to the nearest point in a direction, preferring one straight ahead.
   * @param {number} dx
   * @param {number} dy
   */
  #walk(dx, dy) {
    const from = this.#picture?.points.find((point) => point.name === this.#cursor);
    if (!from) return;
    const next = this.#cheapest(({ x, y }) => {
      const ahead = (x - from.x) * dx + (y - from.y) * dy;
      const aside = Math.abs((x - from.x) * dy - (y - from.y) * dx);
      return ahead > 0.1 ? ahead + 3 * aside : Infinity;
    }, Infinity);
    if (next) this.#spots.get(next.name)?.focus();
  }
}
