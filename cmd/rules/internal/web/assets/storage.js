// What a tab remembers across a reload. A browser may forbid that, and then the page does without.

/**
 * @param {string} key
 * @param {unknown} value Undefined forgets it.
 */
export function remember(key, value) {
  try {
    if (value === undefined) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // It is forbidden, or full.
  }
}

/**
 * @template T
 * @param {string} key
 * @returns {T | undefined}
 */
export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "");
  } catch {
    return undefined;
  }
}
