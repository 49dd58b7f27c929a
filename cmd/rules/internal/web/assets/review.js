// The review of a game: a graph of the players' chances, and the turns that cost most.

/** @import {Review as Opinion, View} from "./api.js" */
/** @import {Session} from "./session.js" */

import * as api from "./api.js";
import { button, byId, html, refill, say, spoken, svg } from "./dom.js";

const [WIDTH, HEIGHT] = [300, 80];

export class Review {
  /** @type {Opinion[]} Of the start, and of as many turns as are done. */
  #opinions = [];
  /** @type {string[]} What each opinion is of. */
  #subjects = [];
  /** @type {AbortController | undefined} Set while it works. */
  #work;
  #problem = "";
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    byId("review").addEventListener("click", () => (this.#work ? this.#stop() : this.#run()));
    byId("chances").addEventListener("click", (event) => {
      const { left, width } = byId("chances").getBoundingClientRect();
      session.goTo(Math.round(((event.clientX - left) / width) * (session.view?.turns.length ?? 0)));
    });
  }

  /** The rules and the start, and then each turn. */
  #subjectsNow() {
    const { game, view, version } = this.#session;
    return [JSON.stringify([game.params, game.saved, game.start, version]), ...(view?.turns ?? []).map((turn) => turn.text)];
  }

  #stop() {
    this.#work?.abort();
    this.#work = undefined;
    this.show();
  }

  async #run() {
    const { signal } = (this.#work = new AbortController());
    this.#problem = "";
    for (this.show(); this.#opinions.length < this.#subjects.length && !this.#problem; this.show()) {
      const { id, game } = this.#session;
      const at = this.#opinions.length;
      const asked = this.#subjects.slice(0, at + 1);
      const { value, problem } = await api.review(id, { ...game, turns: asked.slice(1), at, steps: [], resigned: "" }, signal);
      if (signal.aborted) return;
      if (!value) this.#problem = problem || "The review has failed.";
      else if (asked.every((subject, i) => subject === this.#subjects[i])) this.#opinions.push(value);
    }
    this.#stop();
  }

  /** Shows the opinions that still hold for the session's game. */
  show() {
    const { view } = this.#session;
    if (!view) return;
    const subjects = this.#subjectsNow();
    const differs = this.#subjects.findIndex((subject, at) => subject !== subjects[at]);
    if (differs >= 0) this.#opinions = this.#opinions.slice(0, differs);
    this.#subjects = subjects;
    const done = this.#opinions.length;
    const offer = done > 0 ? "Review the rest" : "Review this game";
    say("review", done === subjects.length ? "Reviewed" : this.#work ? "Stop" : offer);
    byId("review").setAttribute("aria-disabled", String(done === subjects.length));
    say("review-text", this.#problem || (this.#work ? `${done} of ${subjects.length} positions…` : this.#chancesAt(view)));
    byId("chances").hidden = done === 0;
    if (done > 0) byId("chances").replaceChildren(graph(view, this.#opinions));
    refill(byId("marks"), this.#marks(view));
  }

  /** @param {View} view */
  #chancesAt(view) {
    const opinion = this.#opinions[view.at];
    if (!opinion) return "";
    const chances = view.players.map((player, i) => `${spoken(player)} ${Math.round(100 * opinion.chances[i])}%`).join(", ");
    return `${chances}: ${opinion.proven ? "proven" : `by ${opinion.by}`}.`;
  }

  /** @param {View} view */
  #marks(view) {
    const items = this.#opinions.flatMap(({ mark, remark }, at) => {
      if (!mark) return [];
      const { player, shown, text } = view.turns[at - 1];
      const turn = button({ "data-key": `mark ${at}` }, () => this.#session.goTo(at), `${at}. ${spoken(player)}: ${shown ?? text}`);
      return [html("li", { class: mark }, turn, ` ${remark}`)];
    });
    return items.length === 0 && this.#opinions.length > view.turns.length ? [html("li", {}, "No turn is marked.")] : items;
  }
}

/**
 * Stacks the players' chances in their own colours, the first at the bottom.
 * @param {View} view
 * @param {Opinion[]} opinions
 */
function graph(view, opinions) {
  /** @param {number} at */
  const x = (at) => (WIDTH * at) / Math.max(view.turns.length, 1);
  /** @param {number[]} chances */
  const sum = (chances) => chances.reduce((a, b) => a + b, 0);
  /** @type {(opinion: Opinion, players: number) => number} */
  const y = ({ chances }, players) => HEIGHT * (1 - sum(chances.slice(0, players)) / Math.max(sum(chances), 1));
  const bands = view.players.map((_, i) => {
    const top = opinions.map((opinion, at) => `${x(at)},${y(opinion, i + 1)}`);
    return svg("polygon", { points: `0,${HEIGHT} ${top.join(" ")} ${x(opinions.length - 1)},${HEIGHT}`, fill: view.picture.colours[i] });
  });
  const marks = opinions.flatMap((opinion, at) => (opinion.mark ? [svg("circle", { class: opinion.mark, cx: x(at), cy: y(opinion, 1), r: 3.5 })] : []));
  const cursor = svg("line", { x1: x(view.at), x2: x(view.at), y2: HEIGHT });
  return svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "The players' chances, turn by turn" }, ...bands.reverse(), cursor, ...marks);
}
