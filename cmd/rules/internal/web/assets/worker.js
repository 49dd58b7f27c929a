// The worker of an exported page, which comes after Go's own wasm_exec.js. Its first message brings the engine and the
// scripts, and each later one a question.

/** @typedef {{importObject: WebAssembly.Imports, run: (instance: WebAssembly.Instance) => Promise<void>, exit: () => void}} Runtime */

let complaints = "";

// Go's runtime writes here as it dies, which is how a script that takes all the memory ends.
Reflect.get(globalThis, "fs").writeSync = (/** @type {number} */ _, /** @type {Uint8Array} */ data) => {
  complaints = (complaints + new TextDecoder().decode(data)).slice(0, 2000);
  return data.length;
};

/** @param {unknown} [error] */
function fail(error) {
  const cause = `${complaints} ${error ?? ""}`.trim();
  let failure = `the engine failed (${cause.split("\n")[0]})`;
  if (/out of memory/.test(cause)) failure = "its script takes more memory than a page may have";
  if (/stack|recursion/.test(cause.split("\n")[0])) failure = "its script goes deeper than this browser allows";
  postMessage({ failure });
}

/** @param {{module: WebAssembly.Module, bundle: string}} message */
async function start({ module, bundle }) {
  /** @type {Runtime} */
  const go = new (Reflect.get(globalThis, "Go"))();
  go.exit = () => fail();
  Reflect.set(globalThis, "rulesBundle", bundle);
  go.run(await WebAssembly.instantiate(module, go.importObject)).catch(fail);
}

/** @type {Promise<void> | undefined} */
let started;

addEventListener("message", async ({ data }) => {
  try {
    await (started ??= start(data));
    if (data.route) Reflect.get(globalThis, "rulesAnswer")(data.route, data.body, (/** @type {string} */ answer) => postMessage({ answer }));
  } catch (error) {
    fail(error);
  }
});
