// Where the page's questions go: to the server. An exported page has offline.js in the place of this file.

/** @import {Answer} from "./api.js" */

const PREFIX = "/play/";

/** @type {boolean} Whether scripts can change under the page. */
export const live = true;

/** @type {string} The address of the gallery, or empty. */
export const home = "/";

/** @type {Record<string, string>} The parameters of a game whose address says nothing. */
export const preset = {};

export const gameId = () => decodeURIComponent(location.pathname.slice(PREFIX.length));

/** @param {string} id */
export const pathOf = (id) => PREFIX + encodeURIComponent(id);

/**
 * @template T
 * @param {string} route
 * @param {string | Blob} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer<T>>}
 */
export async function ask(route, body, signal) {
  try {
    const response = await fetch(`/api/${route}`, { method: body === undefined ? "GET" : "POST", body, signal });
    if (response.ok) return await response.json();
    // A proxy answers so for a server that is down.
    if (response.status < 502) return { problem: await response.text() };
  } catch {
    // The same goes for a request that reaches nobody.
  }
  return { problem: "The server does not answer. Nothing is lost: the game goes on when rules serve is running again.", version: "", unreached: true };
}
