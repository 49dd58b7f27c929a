// Setting up a position with the mouse. The engine makes each change, and draws the result.

/** @import {Edit, Game, Kind, View} from "./api.js" */
/** @import {Session} from "./session.js" */

import { button, byId, html, icon, refill, spoken, typed } from "./dom.js";

/** @param {Kind} kind */
const nameOf = ({ owner, name }) => spoken([...new Set([owner, name])].join(" ").trim());

export class Editor {
  /** The key of the tool in hand. */
  #chosen = "";
  /** @type {Map<string, Edit>} */
  #tools = new Map();
  /** @type {Game | undefined} What Cancel goes back to. */
  #before;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    byId("edit-clear").addEventListener("click", () => this.#change({ tool: "clear" }));
    byId("edit-usual").addEventListener("click", () => session.update({ start: "" }));
    byId("edit-done").addEventListener("click", () => session.update({ editing: false }));
    byId("edit-cancel").addEventListener("click", () => session.update(this.#before ?? { start: "", editing: false }));
    const mover = typed("edit-mover", HTMLSelectElement);
    mover.addEventListener("change", () => this.#change({ tool: "mover", player: mover.value }));
    for (const text of [typed("edit-text", HTMLTextAreaElement), typed("edit-own", HTMLTextAreaElement)]) {
      text.addEventListener("change", () => this.#change({ tool: "position", name: text.value.replace(/\s*\n\s*/g, " ") }));
    }
  }

  /** Begins with the position on the board. */
  begin() {
    this.#before = this.#session.game;
    this.#session.restart({ start: this.#session.view?.position ?? "", editing: true });
  }

  /** @param {Edit} edit */
  #change(edit) {
    return this.#session.update({}, { edit });
  }

  /** @param {string} point */
  touch(point) {
    this.#change({ ...this.#tools.get(this.#chosen), point });
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  async drag(from, to) {
    const picture = this.#session.view?.picture;
    const kind = picture?.kinds[picture.points.find((point) => point.name === from)?.kind ?? -1];
    if (!kind) return;
    await this.#change({ tool: "put", point: to, player: kind.owner, name: kind.name });
    if (!this.#session.view?.refusal) await this.#change({ tool: "take", point: from });
  }

  /** @param {View} view */
  show(view) {
    const { kinds, counter, mover } = view.picture;
    /** @type {[string, Edit, ...Node[]][]} */
    const tools = kinds.map((kind, i) => [nameOf(kind), { tool: "put", player: kind.owner, name: kind.name }, icon(`kind-${i}`)]);
    if (kinds.length > 0) tools.push(["Take away", { tool: "take" }]);
    if (counter) tools.push([`${spoken(counter)} +1`, { tool: "count", name: counter, number: 1 }], [`${spoken(counter)} −1`, { tool: "count", name: counter, number: -1 }]);
    this.#tools = new Map(tools.map(([name, edit]) => [name, edit]));
    if (!this.#tools.has(this.#chosen)) this.#chosen = tools[0]?.[0] ?? "";
    refill(byId("tools"), tools.map(([name, , ...picture]) => {
      const choose = () => {
        this.#chosen = name;
        this.show(view);
      };
      return button({ "data-key": name, "aria-pressed": String(name === this.#chosen), title: name }, choose, ...picture, html("span", { class: picture.length > 0 && "unseen" }, name));
    }));

    refill(byId("edit-hands"), kinds.filter((kind) => kind.hand >= 0).map((kind) => {
      const input = html("input", { type: "number", min: 0, max: 1e6, value: kind.hand, required: true, "data-key": nameOf(kind) });
      input.addEventListener("change", () => input.reportValidity() && this.#change({ tool: "hand", player: kind.owner, name: kind.name, number: input.valueAsNumber }));
      return html("label", {}, `${nameOf(kind)} in hand`, input);
    }));
    byId("edit-mover").replaceChildren(...view.players.map((player, i) => html("option", { value: player, selected: i === mover }, spoken(player))));
    typed("edit-text", HTMLTextAreaElement).value = view.start || view.position;
    Object.assign(typed("edit-own", HTMLTextAreaElement), { value: view.ownPosition ?? "", hidden: !view.ownPosition });
  }
}
