// The engine's answers, and how to ask for them. Unless a game is shared or has secrets, each question carries the whole of it.

import { ask } from "./host.js";

/**
 * @typedef {object} Game What the address holds.
 * @property {Record<string, string>} params
 * @property {Record<string, string>} [saved] Parameters from a saved game, which do not hold for the next one.
 * @property {Record<string, string>} seats The level of each player who is not a person.
 * @property {string} start A one-line position, or empty for the usual start.
 * @property {string[]} turns
 * @property {number} at How many of the turns are on the board.
 * @property {string[]} steps The decisions made so far in the next turn.
 * @property {string} resigned The player who gave up after the last turn, or empty.
 * @property {number} [turned] Quarter turns of the board, clockwise, if the person has chosen.
 * @property {boolean} editing The start is being set up.
 * @property {string} [held] The name under which the host holds a game with secrets. The turns are then only as they were seen.
 */

/**
 * @typedef {object} Action At most one thing to do in a game.
 * @property {string} [decide] The text of a decision.
 * @property {string} [play] A whole turn.
 * @property {{origin: string, target: string}} [attempt] A move that is not among the decisions: a whole chain, or one to learn why.
 * @property {boolean} [roll]
 * @property {string} [resign] For this player.
 * @property {Edit} [edit]
 * @property {"ask" | "agree" | "refuse"} [takeBack] In a shared game.
 */

/**
 * @typedef {object} Edit A change to the start.
 * @property {"put" | "take" | "count" | "clear" | "hand" | "mover" | "position"} [tool]
 * @property {string} [point]
 * @property {string} [player]
 * @property {string} [name] A kind of piece, a variable, or a whole position.
 * @property {number} [number]
 */

/**
 * @typedef {object} Decision
 * @property {string} text
 * @property {"move" | "place" | "remove" | "named" | "become" | "stop"} act
 * @property {string} [origin]
 * @property {string} [target]
 * @property {string} [label]
 * @property {number} kind The kind of piece that it puts on the board, or -1.
 * @property {string} [warning] What it would cost.
 * @property {boolean} [card] It names the card on its target.
 */

/**
 * @typedef {object} Param
 * @property {string} name
 * @property {string} doc
 * @property {string} type
 * @property {string} value
 * @property {string} default
 * @property {string[]} [choices]
 * @property {number} [min]
 * @property {number} [max]
 */

/** @typedef {{name: string, x: number, y: number, kind: number, own?: string, label?: string, stack?: string, fog?: boolean, side?: {x: number, y: number}}} Point */
/** @typedef {{name: string, owner: string, hand: number}} Kind */
/** @typedef {{points: Point[], kinds: Kind[], colours: string[], mover: number, dice: string[], roller: number, notes: string[], counter?: string}} Picture */
/** @typedef {{from: string, to: string}} Motion */
/**
 * @typedef {object} Result
 * @property {string} winner The first of the winners, or empty.
 * @property {string} reason
 * @property {string[]} [winners]
 * @property {string[]} [losers] A draw has neither winners nor losers.
 * @property {Record<string, number>} [scores]
 * @property {Record<string, number>} [places]
 */

/**
 * @typedef {object} View
 * @property {string} title
 * @property {string} rules
 * @property {string[]} players
 * @property {string[]} levels
 * @property {Param[]} params
 * @property {string} start
 * @property {{text: string, shown?: string, player: string}[]} turns Those that are legal, also as the game's own notation shows them.
 * @property {string} dropped Why the next one is not.
 * @property {number} at
 * @property {string[]} steps
 * @property {string} player Who chooses next, or for whom the dice are rolled.
 * @property {boolean} rolling
 * @property {Decision[]} decisions
 * @property {Result} [result]
 * @property {string} refusal Why the action was not carried out.
 * @property {string[]} warnings Of the script, and of a start that cannot arise.
 * @property {Motion[]} motions What the action moved.
 * @property {Picture} picture
 * @property {string} svg
 * @property {string[]} announcements
 * @property {string} position On one line.
 * @property {string} [ownPosition] In the game's own notation, while it is being set up.
 * @property {string} resigned
 * @property {boolean} mayResign
 * @property {number} turned
 * @property {number} turnStep How many quarters to turn the board by, to come to the next side.
 * @property {Record<string, string>} [landings] In a game of dropping, where a piece lands from each point.
 * @property {Secrets} [secrets] If the game has any.
 */

/**
 * @typedef {object} Secrets
 * @property {string} viewer Whose view this is: a player, REFEREE, or empty for an onlooker.
 * @property {string} pass The person who is to have the screen next, or empty.
 * @property {string} chance What chance is about to do, in a word.
 * @property {boolean} over After the last turn, which need not be on the board.
 */

/** The viewer who sees everything. */
export const REFEREE = "(referee)";

/** @returns {{held: string, begin: true}} What asks the host to hold a game, should it have secrets. */
function newHolding() {
  const held = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return { held, begin: true };
}

/**
 * @typedef {object} Table What a guest knows of a shared game, beside the view.
 * @property {string} seat Empty for a spectator.
 * @property {Record<string, string>} seats
 * @property {string} revision An action counts only while this is the server's.
 * @property {string} stamp Changes with anything that is shown.
 * @property {{by: string, agreed: string[], refused?: string}} [wish] To take back a turn.
 */

/**
 * @typedef {object} Invitation A shared game, as its author sees it.
 * @property {string} id
 * @property {string} title
 * @property {number} turns
 * @property {string} result
 * @property {boolean} over
 * @property {string} file
 * @property {string} prefix Of a link, before the secret.
 * @property {{player: string, secret: string}[]} seats
 */

/** @typedef {Game & {id: string, chosen: string[], warnings: string[], secret?: boolean, titles?: string[], number?: number}} Opened With the parameters that were not the defaults, and the games of its file. */

/** @typedef {{turn: string, first: Decision}} Choice */
/** @typedef {{chances: number[], proven: boolean, by: string, mark?: "mistake" | "blunder", remark?: string}} Review Of a position, and of the turn that led to it. */
/** @typedef {{title: string, about: string, svg: string}} Summary */
/** @typedef {{id: string, own: boolean, title: string, group: string, keywords: string, edited?: string}} Entry A game of the catalog. */

/**
 * @template T
 * @typedef {object} Answer Either a value or a problem.
 * @property {T} [value]
 * @property {string} [problem]
 * @property {string} [version] Changes whenever the script does.
 * @property {boolean} [unreached] The question may not have come to the server.
 * @property {Table} [table]
 * @property {string} [held] The name that a game with secrets has been given.
 */

/**
 * @template T
 * @param {string} id
 * @param {string} question
 * @param {Game} game
 * @param {object} [more]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer<T>>}
 */
function post(id, question, { saved, ...game }, more, signal) {
  const held = game.held && { turns: [], latest: game.at >= game.turns.length };
  return ask(`games/${encodeURIComponent(id)}/${question}`, JSON.stringify({ ...game, params: { ...saved, ...game.params }, ...held, ...more }), signal);
}

/** @type {() => Promise<Answer<Entry[]>>} */
export const catalog = () => ask("games");

/** @type {(id: string) => Promise<Answer<Summary>>} */
export const summary = (id) => ask(`games/${encodeURIComponent(id)}/card`);

/** @type {(id: string) => Promise<Answer<never>>} */
export const version = (id) => ask(`games/${encodeURIComponent(id)}/version`);

/**
 * @param {string} id
 * @param {Game} game
 * @param {Action} action
 * @param {string} [as] Who has the screen.
 * @returns {Promise<Answer<View>>}
 */
export async function view(id, game, action, as) {
  const holding = game.held ? undefined : newHolding();
  /** @type {Answer<View>} */
  const answer = await post(id, "view", game, { near: game.turned === undefined, as, ...holding, ...action });
  return { ...answer, held: answer.value?.secrets && (game.held || holding?.held) };
}

/** @type {(id: string, game: Game, how: {level: string, as: string, auto: boolean}, signal: AbortSignal) => Promise<Answer<Choice>>} With auto, the turn is played and not told. */
export const think = (id, game, how, signal) => post(id, "think", game, how, signal);

/** @type {(id: string, game: Game, signal: AbortSignal) => Promise<Answer<Review>>} */
export const review = (id, game, signal) => post(id, "review", game, {}, signal);

/** @type {(id: string, game: Game, format: "save" | "golden") => Promise<Answer<string>>} */
export const write = (id, game, format) => post(id, format, game);

/** @type {(name: string, contents: Blob, from: string, number: number) => Promise<Answer<Opened>>} */
export const open = (name, contents, from, number) => ask(`open?${new URLSearchParams({ name, from, number: String(number) })}`, contents);

/** @type {(id: string, game: Game) => Promise<Answer<Invitation>>} */
export const share = (id, game) => post(id, "share", game);

/** @type {() => Promise<Answer<Invitation[]>>} */
export const invitations = () => ask("shared");

/** @type {(secret: string, request: object) => Promise<Answer<View>>} */
export const tableView = (secret, request) => ask(`table/${secret}/view`, JSON.stringify(request));

/** @type {(secret: string, stamp: string) => Promise<Answer<never>>} Its version is the stamp, once that differs or some time has passed. */
export const tableChanges = (secret, stamp) => ask(`table/${secret}/changes?since=${encodeURIComponent(stamp)}`);

/** @type {(secret: string) => Promise<Answer<string>>} */
export const tableSave = (secret) => ask(`table/${secret}/save`);
