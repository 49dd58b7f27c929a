// Stands in for host.js in an exported page. The engine answers from two workers, so that neither a search nor a
// script that runs away can hold up the page, and a search does not hold up a person's move.

/** @import {Answer, Entry, Summary} from "./api.js" */

import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Bundle What the export has put into the page. The engine reads more of it.
 * @property {string} id The page's own game, or empty in a gallery.
 * @property {string} home
 * @property {Record<string, string>} params
 * @property {(Entry & {page: string, card?: Summary})[]} games
 */

/** The time for one answer, as on a server. */
const PATIENCE_S = 30;

const bundleText = document.getElementById("bundle")?.textContent ?? "";
/** @type {Bundle} */
const bundle = JSON.parse(bundleText);

export const live = false;
export const home = bundle.home;
export const preset = bundle.params;
export const gameId = () => bundle.id;

/** @param {string} id */
export const pathOf = (id) => (id === bundle.id ? location.pathname + location.search : encodeURIComponent(bundle.games.find((game) => game.id === id)?.page ?? ""));

/** @param {string} text Five digits for each four bytes, from "(" on, without "<" and the backslash. */
function fromBase85(text) {
  const words = new DataView(new ArrayBuffer((text.length / 5) * 4));
  for (let i = 0, word = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    word = word * 85 + code - 40 - (code > 60 ? 1 : 0) - (code > 92 ? 1 : 0);
    if (i % 5 < 4) continue;
    words.setUint32(((i - 4) / 5) * 4, word);
    word = 0;
  }
  return new Uint8Array(words.buffer);
}

/** @type {Promise<{module: WebAssembly.Module, source: string}> | undefined} */
let compiled;

async function compile() {
  /** @type {{worker: string, wasm: string, size: number} | undefined} */
  const engine = Reflect.get(globalThis, "rulesEngine");
  if (!engine) throw new Error("the file engine.js, which belongs beside this page, is missing");
  const unpacked = new Blob([fromBase85(engine.wasm).subarray(0, engine.size)]).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
  return { module, source: URL.createObjectURL(new Blob([engine.worker], { type: "text/javascript" })) };
}

/** A worker that takes one question at a time, and is replaced if it fails. */
export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #patience;

  /** @param {number} patience In seconds. */
  constructor(patience) {
    this.#patience = patience;
  }

  /**
   * @template T
   * @param {string} route
   * @param {string | Blob} body
   * @param {AbortSignal} [signal]
   * @returns {Promise<Answer<T>>}
   */
  ask(route, body, signal) {
    const answer = this.#queue.then(async () => {
      try {
        return signal?.aborted ? {} : JSON.parse(await this.#put(route, new Uint8Array(await new Blob([body]).arrayBuffer())));
      } catch (error) {
        this.#worker?.terminate();
        this.#worker = undefined;
        return { problem: `The game was stopped: ${error instanceof Error ? error.message : error}.` };
      }
    });
    this.#queue = answer;
    return answer;
  }

  /**
   * @param {string} route
   * @param {Uint8Array} body
   * @returns {Promise<string>}
   */
  async #put(route, body) {
    if (!this.#worker) {
      const { module, source } = await (compiled ??= compile());
      this.#worker = new Worker(source);
      this.#worker.postMessage({ module, bundle: bundleText });
    }
    const worker = this.#worker;
    let overdue = 0;
    return new Promise((resolve, reject) => {
      overdue = setTimeout(() => reject(new Error(`it gave no answer within ${this.#patience} seconds`)), this.#patience * 1000);
      worker.onmessage = ({ data }) => (data.failure ? reject(new Error(data.failure)) : resolve(data.answer));
      worker.onerror = (event) => reject(new Error(event.message || "this browser would not start the engine"));
      worker.postMessage({ route, body });
    }).finally(() => clearTimeout(overdue));
  }
}

const [player, thinker] = [new Engine(PATIENCE_S), new Engine(PATIENCE_S)];

/** @type {Map<string, object | undefined>} The games with secrets, by their names. They last as long as the tab. */
const heldGames = new Map();

/**
 * @template T
 * @param {string} route
 * @param {string | Blob} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer<T>>}
 */
export async function ask(route, body = "", signal) {
  const [first, id, question] = route.split("/").map(decodeURIComponent);
  if (first === "games" && !question) return { value: /** @type {T} */ (bundle.games) };
  if (question === "card") return { value: /** @type {T} */ (bundle.games.find((game) => game.id === id)?.card) };
  const engine = ["think", "review"].includes(question) ? thinker : player;
  const request = first === "games" && typeof body === "string" ? JSON.parse(body) : undefined;
  if (!request?.held) return engine.ask(route, body, signal);
  const before = heldGames.get(request.held) ?? recall(`held ${request.held}`);
  heldGames.set(request.held, before);
  /** @type {Answer<T> & {kept?: object}} */
  const { kept, ...answer } = await engine.ask(route, JSON.stringify({ ...request, kept: before }), signal);
  // The game may have moved on while the computer thought.
  if (kept && heldGames.get(request.held) === before) {
    heldGames.set(request.held, kept);
    remember(`held ${request.held}`, kept);
  }
  return answer;
}
