// A shared game, which the server holds. The page has only its link, where it is looking, and a turn in progress.

import * as api from "./api.js";
import { Session, sleep } from "./session.js";

const PREFIX = "/table/";
const RETRY_MS = 1000;

/** A browser has few connections for one server, so a tab that is not in front asks now and then, and holds none. */
const HIDDEN_MS = 3000;

export const isShared = () => location.pathname.startsWith(PREFIX);

export class GuestSession extends Session {
  id = location.pathname.slice(PREFIX.length);
  /** @type {api.Action | undefined} What to ask again, after a failure. The server plays no turn twice. */
  #again;

  async run() {
    await this.update();
    for (;;) {
      if (this.#again || this.busy) {
        await sleep(this.busy ? 20 : RETRY_MS);
        if (this.#again && !this.busy) await this.update({}, this.#again);
        continue;
      }
      if (document.hidden) await sleep(HIDDEN_MS);
      const { version } = await api.tableChanges(this.id, document.hidden ? "" : (this.table?.stamp ?? ""));
      while (this.busy) await sleep(20);
      if (!this.#again && (version !== this.table?.stamp || this.level || this.view?.dropped)) await this.update();
    }
  }

  /** @param {api.Action} action */
  async ask(action) {
    const { at, turns, steps, turned } = this.game;
    const answer = await api.tableView(this.id, { revision: this.table?.revision, at: at < turns.length ? at : undefined, steps, turned, near: turned === undefined, as: this.as, ...action });
    this.#again = answer.value ? undefined : answer.unreached ? action : {};
    return answer;
  }

  record() {}

  get open() {
    return super.open && !this.paused && !this.view?.dropped && this.view?.player === this.table?.seat;
  }

  get resigner() {
    return (super.resigner && this.table?.seat) ?? "";
  }
}
