// One game in progress: what the address holds, kept in step with the engine and the computer's seats.

import { addressOf, readAddress } from "./address.js";
import * as api from "./api.js";
import { gameId, live } from "./host.js";

const POLL_MS = 250;

/** The least time between the computer's turns, so that a person can follow them, and read an announcement. */
const PAUSE_MS = 350;
const READING_MS = 1200;

/**
 * @typedef {object} Screen
 * @property {(view: api.View, action: api.Action) => number} show Returns how many milliseconds it animates.
 * @property {(problem: string) => void} fail
 * @property {(busy: boolean) => void} wait
 */

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Session {
  id = gameId();
  game = readAddress();
  /** @type {api.View | undefined} The last good one. */
  view;
  /** @type {api.Table | undefined} Only a shared game has one. */
  table;
  busy = false;
  /** In a game with secrets, the person who has said that they are looking, or api.REFEREE once it is over. */
  as = "";
  #version = "";
  /** Aborted when the game changes, which makes every answer still awaited stale. */
  #moment = new AbortController();
  /** @type {string[]} The steps of a turn in progress that Undo has taken back, the latest last. */
  #undone = [];
  #screen;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  /** Shows the game, and shows it again whenever its script or its address changes. */
  async run() {
    addEventListener("hashchange", () => this.lookAs("", readAddress()));
    this.update();
    while (live) {
      await sleep(POLL_MS);
      if (document.hidden) continue;
      const { version } = await api.version(this.id);
      if (version && version !== this.#version && !this.busy) {
        this.#version = version;
        this.update();
      }
    }
  }

  /**
   * @param {Partial<api.Game>} [change]
   * @param {api.Action} [action]
   * @param {string[]} [undone]
   */
  async update(change = {}, action = {}, undone = []) {
    this.#moment.abort();
    const { signal } = (this.#moment = new AbortController());
    this.#undone = undone;
    this.#keep(change);
    this.#screen.wait((this.busy = true));
    const answer = await this.ask(action);
    if (signal.aborted) return;
    this.#screen.wait((this.busy = false));
    const view = this.#accept(answer);
    if (!view) return;
    this.table = answer.table;
    const { start, at, steps, resigned } = view;
    // Turns that an edit made illegal stay in the address until another is played, in case it is undone.
    if (!view.dropped || this.table || view.secrets) this.#keep({ held: answer.held ?? "", start, at, steps, resigned, turns: view.turns.map((turn) => turn.text) });
    else if (steps.length > 0) this.#keep({ at, steps });
    this.view = view;
    const settling = this.#screen.show(view, action);
    if (this.level && !this.paused && !this.table) this.playFor(this.level, Math.max(settling, view.announcements.length > 0 || view.secrets ? READING_MS : PAUSE_MS));
  }

  /**
   * @param {api.Action} action
   * @returns {Promise<api.Answer<api.View>>}
   */
  ask(action) {
    return api.view(this.id, this.game, { ...(this.game.editing && { edit: {} }), ...action }, this.as);
  }

  /**
   * @param {string} viewer
   * @param {Partial<api.Game>} [change]
   */
  lookAs(viewer, change) {
    this.as = viewer;
    this.update(change);
  }

  /**
   * @template T
   * @param {api.Answer<T>} answer
   */
  #accept({ value, problem, version }) {
    this.#version = version ?? this.#version;
    if (!value) this.#screen.fail(problem ?? "");
    return value;
  }

  /** @param {Partial<api.Game>} change */
  #keep(change) {
    this.game = { ...this.game, ...change };
    this.record();
  }

  record() {
    const address = addressOf(this.id, this.game);
    if (address !== location.pathname + location.search + location.hash) history.replaceState(null, "", address);
  }

  /** That of the script. */
  get version() {
    return this.#version;
  }

  get seats() {
    return this.table?.seats ?? this.game.seats;
  }

  /** @param {string} player */
  #levelOf(player) {
    return this.view?.levels.find((level) => level === this.seats[player]);
  }

  /** The level of the computer, if it is to play. */
  get level() {
    return this.view?.result || this.game.editing ? undefined : this.#levelOf(this.view?.player ?? "");
  }

  /** The computer does not play over turns that a person may want back. */
  get paused() {
    return (this.view?.at ?? 0) < this.game.turns.length;
  }

  /** Whether the person at this page is to choose, or to roll. */
  get open() {
    return !this.level && !this.view?.result && !this.game.editing && !this.view?.secrets?.pass;
  }

  /** The player whom Resign would give up for, or empty. */
  get resigner() {
    if (!this.view?.mayResign || this.view.result || this.paused || this.view.secrets?.pass) return "";
    return (this.level ? this.view.players.find((player) => !this.#levelOf(player)) : this.view.player) ?? "";
  }

  get mayUndo() {
    return Boolean(this.view && (this.view.at > 0 || this.view.steps.length > 0 || this.view.resigned));
  }

  get mayRedo() {
    return this.#undone.length > 0 || (this.view?.at ?? 0) < (this.view?.turns.length ?? 0);
  }

  /**
   * @param {string} level
   * @param {boolean} [auto]
   * @returns {Promise<api.Choice | undefined>} Nothing if the game has moved on.
   */
  async think(level, auto = false) {
    const { signal } = this.#moment;
    const answer = await api.think(this.id, this.game, { level, as: this.as, auto }, signal);
    return signal.aborted ? undefined : this.#accept(answer);
  }

  /**
   * Lets the computer make the next turn, or roll the dice.
   * @param {string} level
   * @param {number} [pause]
   */
  async playFor(level, pause = 0) {
    const { signal } = this.#moment;
    const [choice] = await Promise.all([this.view?.rolling ? undefined : this.think(level, Boolean(this.game.held)), sleep(pause)]);
    if (signal.aborted) return;
    if (this.view?.rolling) await this.update({}, { roll: true });
    else if (choice && this.game.held) await this.update({ steps: [], at: this.game.turns.length });
    else if (choice) await this.update({ steps: [] }, { play: choice.turn });
  }

  /** @param {number} at */
  goTo(at) {
    if (at >= 0 && at <= (this.view?.turns.length ?? 0)) this.update({ at, steps: [] });
  }

  /**
   * Goes back or forward by one step of a turn in progress, or else to the nearest turn that a person chooses, or by
   * one turn if none does.
   * @param {1 | -1} way
   */
  step(way) {
    if (!this.view) return;
    const { turns, players, steps, at, resigned } = this.view;
    const people = players.filter((player) => !this.#levelOf(player));
    let next = at + way;
    while (people.length > 0 && next > 0 && next < turns.length && !people.includes(turns[next].player)) next += way;
    if (way < 0 && steps.length > 0) this.update({ steps: steps.slice(0, -1) }, {}, [...this.#undone, ...steps.slice(-1)]);
    else if (way > 0 && this.#undone.length > 0) this.update({ steps: [...steps, ...this.#undone.slice(-1)] }, {}, this.#undone.slice(0, -1));
    else if (way < 0 && resigned && at === turns.length && !this.table && !this.game.held) this.update({ resigned: "" });
    else this.goTo(next);
  }

  /**
   * @param {string} player
   * @param {string} level Empty for a person.
   */
  seat(player, level) {
    const seats = Object.entries({ ...this.game.seats, [player]: level }).filter(([, value]) => value);
    this.update({ seats: Object.fromEntries(seats) });
  }

  turnBoard() {
    if (this.view) this.update({ turned: (this.view.turned + this.view.turnStep) % 4 }, {}, this.#undone);
  }

  /** Takes back the last turn for good, which needs no answer from a script that fails after it. */
  takeBack() {
    const turns = this.game.turns.slice(0, -1);
    this.update({ turns, at: Math.min(this.game.at, turns.length), steps: [], resigned: "" });
  }

  /**
   * Starts another game, leaving the old one to the browser's Back button.
   * @param {Partial<api.Game>} change
   * @param {api.Action} [action]
   */
  restart(change, action) {
    if (this.game.turns.length > 0 || this.game.start) history.pushState(null, "");
    this.as = "";
    this.update({ held: "", turns: [], at: 0, steps: [], resigned: "", editing: false, ...change }, action);
  }
}
