// Turns pointing into one of the decisions that the server offers. It knows no rules.

/** @import {Action, Decision, View} from "./api.js" */
/** @import {Signs} from "./board.js" */

/** @type {(names: (string | undefined)[]) => Set<string>} */
const setOf = (names) => new Set(names.filter((name) => name !== undefined));

export class Pointing {
  /** @type {Decision | undefined} */
  hint;
  #view;
  #decisions;
  #origins;
  #selected = "";
  /** @type {Decision[]} Several decisions with the same points, of which one is to be chosen. */
  #rivals = [];

  /**
   * @param {View} view
   * @param {boolean} open A person is to choose.
   */
  constructor(view, open) {
    this.#view = view;
    this.#decisions = open ? view.decisions : [];
    this.#origins = setOf(this.#decisions.map((decision) => decision.origin));
    this.letGo();
  }

  /** Forgets what was pointed at, but for what leaves no choice. */
  letGo() {
    const pointed = this.#decisions.filter((decision) => decision.target);
    const [first] = pointed;
    const oneOrigin = pointed.every((decision) => decision.origin === first.origin);
    this.#selected = (oneOrigin && first?.origin) || "";
    this.#rivals = oneOrigin && pointed.length > 1 && pointed.every((decision) => decision.target === first.target) ? pointed : [];
  }

  /**
   * Selects the piece on a point, even one that cannot move: trying is how a player learns why.
   * @param {string} name
   */
  lift(name) {
    const { points } = this.#view.picture;
    const occupied = points.some((point) => point.name === name && point.kind >= 0);
    if (this.#decisions.length === 0 || !(occupied || this.#origins.has(name))) return false;
    this.#selected = name;
    this.#rivals = [];
    return true;
  }

  /**
   * @param {string} name
   * @returns {Action | undefined} What to ask of the server, if anything yet.
   */
  touch(name) {
    if (this.#decisions.length === 0) return undefined;
    const aimedAt = (/** @type {string | undefined} */ point) => this.#reachable().filter((decision) => decision.target === point);
    const falls = !this.#selected && !this.#origins.has(name) && aimedAt(name).length === 0;
    const fitting = aimedAt(falls ? this.#view.landings?.[name] : name);
    const movesToo = this.#origins.has(name) && !this.#selected;
    if (movesToo) this.lift(name);
    else if (fitting.length === 1) return { decide: fitting[0].text };
    else if (fitting.length > 1) this.#rivals = fitting;
    else if (name === this.#selected) this.letGo();
    else if (!(this.#wouldSelect(name) && this.lift(name))) return { attempt: { origin: this.#selected, target: name } };
    return undefined;
  }

  /**
   * A drag is always a move of that piece, even where a touch of its end would do something else.
   * @param {string} origin
   * @param {string} target
   * @returns {Action | undefined}
   */
  drop(origin, target) {
    const fitting = this.#decisions.filter((decision) => decision.origin === origin && decision.target === target);
    if (fitting.length <= 1) return fitting[0] ? { decide: fitting[0].text } : { attempt: { origin, target } };
    this.#rivals = fitting;
    return undefined;
  }

  /** @param {string} name */
  #wouldSelect(name) {
    const { picture, player } = this.#view;
    const own = picture.points.some((point) => point.name === name && picture.kinds[point.kind]?.owner === player);
    return this.#origins.has(name) || (this.#origins.size > 0 && (own || !this.#selected));
  }

  /** The decisions that one more touch would make. */
  #reachable() {
    const touches = this.#decisions.filter((decision) => decision.target && !decision.origin);
    if (!this.#origins.has(this.#selected)) return touches;
    const moves = this.#decisions.filter((decision) => decision.origin === this.#selected);
    return [...moves, ...touches.filter((decision) => decision.target === this.#selected)];
  }

  /** @returns {Signs} */
  signs() {
    return {
      movable: this.#origins,
      target: setOf((this.#rivals.length > 0 ? this.#rivals : this.#reachable()).map((decision) => decision.target)),
      cards: setOf(this.#decisions.filter((decision) => decision.card).map((decision) => decision.target)),
      hinted: setOf([this.hint?.origin, this.hint?.target]),
      selected: this.#selected,
      landings: this.#decisions.length > 0 ? this.#view.landings : undefined,
    };
  }

  /** The decisions to show as buttons. */
  choices() {
    return [...this.#rivals, ...this.#decisions.filter((decision) => !decision.target)];
  }

  /** Says what to do next. */
  advice() {
    const acts = new Set(this.#decisions.map((decision) => decision.act));
    if (this.#rivals.length > 0) return `Choose one for ${this.#rivals[0].target}.`;
    if (acts.has("become")) return "Choose what it becomes.";
    if (acts.has("move") && acts.has("stop") && this.#view.steps.length > 0) return "Go on, or stop here.";
    if (this.#selected) {
      const here = this.#reachable().find((decision) => decision.target === this.#selected && !decision.origin);
      const again = here && `it again ${here.act === "remove" ? "to take it off the board" : `for “${here.label || here.text}”`}`;
      const ways = [this.#origins.has(this.#selected) && "where it goes", again].filter(Boolean);
      return ways.length > 0 ? `Choose ${ways.join(", or choose ")}.` : "This piece has no move. Try one to see why.";
    }
    const tasks = Object.entries({
      place: this.#view.landings ? "a column for a new piece" : "a spot for a new piece",
      move: "a piece to move",
      remove: "a piece to take away",
      named: this.#decisions.some((decision) => decision.card) ? "a card" : "one of the marked spots",
    }).filter(([act]) => this.#decisions.some((decision) => decision.act === act && decision.target));
    return tasks.length > 0 ? `Choose ${tasks.map(([, task]) => task).join(", or ")}.` : "";
  }
}
