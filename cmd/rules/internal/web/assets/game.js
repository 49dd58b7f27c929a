// The game page: joins the session, the board and the panel.

/** @import {Action, Param, View} from "./api.js" */

import { showAbout } from "./about.js";
import * as api from "./api.js";
import { Board } from "./board.js";
import { noteAction } from "./clicks.js";
import { button, byId, capital, notify, refill, say, spoken, typed } from "./dom.js";
import { Editor } from "./editor.js";
import { copyCase, download, enableOpenButton, takeFileWarnings } from "./files.js";
import { GuestSession, isShared } from "./guest.js";
import { home, live } from "./host.js";
import { enableSharing } from "./invitations.js";
import { choiceButton, nameOf, showDiceAndNotes, showSeats, showStatus, showWarnings } from "./panel.js";
import { Pointing } from "./pointing.js";
import { Review } from "./review.js";
import { Session } from "./session.js";
import { recall, remember } from "./storage.js";
import { showTable } from "./table.js";
import { showTurns } from "./turns.js";

const HINT_LEVEL = "medium";

/** @type {Pointing | undefined} */
let pointing;
let fileWarnings = takeFileWarnings();
let warningsAreNew = true;

const session = new (isShared() ? GuestSession : Session)({ show, fail, wait: (busy) => byId("main").setAttribute("aria-busy", String(busy)) });
const editor = new Editor(session);
const review = new Review(session);

/** @param {Action | undefined} action If there is none, the pointing has changed. */
function act(action) {
  if (session.busy) return;
  if (!action) return showPrompt();
  noteAction();
  session.update({}, action);
}

const board = new Board({
  touch(name) {
    if (session.busy) return;
    notify("");
    if (session.game.editing) editor.touch(name);
    else act(pointing?.touch(name));
  },
  aim: (name) => notify(`Tap ${name} again to choose it.`, true),
  lift(name) {
    if (session.game.editing) return true;
    const lifted = !session.busy && Boolean(pointing?.lift(name));
    if (lifted) showPrompt();
    return lifted;
  },
  drop(from, to) {
    if (session.game.editing) editor.drag(from, to);
    else act(pointing?.drop(from, to));
  },
  letGo() {
    pointing?.letGo();
    showPrompt();
  },
});

/**
 * @param {View} view
 * @param {Action} action
 */
function show(view, action) {
  const { table, game } = session;
  byId("problem").hidden = true;
  byId("board").inert = false;
  document.body.classList.toggle("editing", game.editing);
  document.body.classList.toggle("secrets", Boolean(view.secrets));
  const settling = board.draw(view);
  pointing = new Pointing(view, session.open);
  const tried = view.refusal && action.attempt?.origin;
  if (tried && view.decisions.some((decision) => decision.origin === tried)) pointing.lift(tried);
  showAbout(view, table ? undefined : setParam);
  document.title = table && session.open ? `Your turn: ${view.title}` : view.title;
  showSeats(view, session.seats, table?.seat ?? ((player, level) => session.seat(player, level)));
  showTurns(view, (at) => session.goTo(at));
  review.show();
  showDiceAndNotes(view, Boolean(action.roll));
  showWarnings([...fileWarnings, ...view.warnings]);
  if (game.editing) editor.show(view);
  if (table) showTable(view, table, act);
  showPrompt();
  if (action.attempt && view.refusal) board.flash(action.attempt.target);
  notify(capital(view.refusal || view.dropped) || (warningsAreNew ? fileWarnings.join("\n") : ""));
  warningsAreNew = false;
  enable("undo", session.mayUndo);
  enable("redo", session.mayRedo);
  enable("hint", session.open && !view.rolling);
  enable("resign", Boolean(session.resigner));
  byId("resign").hidden = !view.mayResign || table?.seat === "";
  return settling;
}

/** @param {View} view */
function advice(view) {
  const { table, level, paused } = session;
  if (table && paused) return "You are looking back. Redo goes forward.";
  if (view.secrets?.pass) return view.secrets.viewer ? "Have a last look, and then hide your side." : `Only ${spoken(view.secrets.pass)} may look now.`;
  if (level && !paused) return "The computer is thinking…";
  if (table && !session.open) return table.seat ? `You are ${spoken(table.seat)}. Waiting for ${spoken(view.player)}…` : "You are watching.";
  return pointing?.advice() ?? "";
}

/** Shows what the player to move can do now. */
function showPrompt() {
  const { view, level, paused, table, game } = session;
  if (!view || !pointing) return;
  const { hint } = pointing;
  const buttons = pointing.choices().map((decision) => choiceButton(view, decision, decision.text === hint?.text, () => act({ decide: decision.text })));
  /** @type {(label: string, press: () => void) => number} */
  const offer = (label, press) => buttons.push(button({}, () => (noteAction(), press()), label));
  if (level && paused && !table) offer("Play on from here", () => session.playFor(level));
  const { viewer, pass, chance, over } = view.secrets ?? {};
  if (session.open && view.rolling) offer(chance && chance !== "roll" ? spoken(chance) : "Roll the dice", () => act({ roll: true }));
  if (pass) offer(viewer ? `Hide it for ${spoken(pass)}` : `I am ${spoken(pass)}`, () => session.lookAs(viewer ? "" : pass));
  if (over && viewer !== api.REFEREE) offer("Show everything", () => session.lookAs(api.REFEREE));
  if (view.result && !table && !game.editing) offer("Play again", () => startAgain(game.start));

  const choices = byId("choices");
  const hadFocus = choices.contains(document.activeElement);
  refill(choices, buttons);
  const signs = pointing.signs();
  board.sign(signs, game.editing);
  showStatus(view, advice(view), { editing: game.editing, yours: Boolean(table) && view.player === table?.seat });
  // The keyboard goes where the next decision is: to the buttons if the board offers nothing, and back.
  const onlyButtons = buttons.length > 0 && signs.movable.size + signs.target.size === 0;
  if (onlyButtons && !view.result && (hadFocus || byId("board").querySelector(":focus-visible"))) buttons[0].focus();
  else if (hadFocus && !choices.contains(document.activeElement)) board.focus();
}

/** @param {string} problem */
function fail(problem) {
  if (!session.view) showLastGoodBoard();
  say("problem-text", problem);
  showWarnings(fileWarnings);
  const { params, saved = {}, turns, start, held } = session.game;
  const remedies = [button({}, () => session.update(), "Try again")];
  if (held) remedies.push(button({}, () => startAgain(""), "New game"));
  else if (turns.length > 0) remedies.push(button({}, () => (noteAction(), session.takeBack()), "Take back a turn"));
  if (Object.keys({ ...params, ...saved }).length > 0 || start) {
    remedies.push(button({}, () => session.update({ params: {}, saved: {}, start: "" }), "Use the usual rules"));
  }
  byId("remedies").replaceChildren(...(isShared() ? [] : remedies));
  byId("problem").hidden = false;
  byId("board").inert = true;
}

/** Shows the board from before the page was reloaded. */
function showLastGoodBoard() {
  /** @type {View | undefined} */
  const kept = recall(`view ${session.id}`);
  say("title", kept?.title ?? (isShared() ? "A shared game" : session.id));
  if (!kept) return;
  board.draw(kept);
  board.sign(new Pointing(kept, false).signs(), false);
}

/** @param {string} start */
function startAgain(start) {
  fileWarnings = [];
  session.restart({ start, saved: {} });
}

/**
 * @param {Param} param
 * @param {string} value
 */
function setParam(param, value) {
  const [params, saved] = [{ ...session.game.params, [param.name]: value }, { ...session.game.saved }];
  delete saved[param.name];
  if (value === param.default) delete params[param.name];
  session.update({ params, saved, steps: [] });
}

async function hint() {
  notify("Thinking…", true);
  const choice = await session.think(HINT_LEVEL);
  if (!choice || !pointing || !session.view) return;
  const { first } = choice;
  pointing.hint = first;
  if (first.origin) pointing.lift(first.origin);
  showPrompt();
  notify(`Try ${first.card ? "the marked card" : first.target ? first.text : `“${nameOf(session.view, first)}”`}.`, true);
}

function resign() {
  // Only in a shared game is there no way back.
  if (!session.table || confirm("Give up this game?")) act({ resign: session.resigner });
}

async function save() {
  const { id, game, view } = session;
  if (isShared()) download(view?.title ?? "game", await api.tableSave(id), view?.secrets && !view.secrets.over ? "txt" : "game");
  else download(id, await api.write(id, { ...game, at: game.turns.length }, "save"));
}

/**
 * A button that is only marked as disabled keeps the keyboard's focus.
 * @param {string} id
 * @param {boolean} enabled
 */
function enable(id, enabled) {
  byId(id).setAttribute("aria-disabled", String(!enabled));
}

const presses = {
  undo: () => session.step(-1),
  redo: () => session.step(1),
  hint,
  resign,
  save,
  "take-back": () => act({ takeBack: "ask" }),
  "turn-board": () => session.turnBoard(),
  "set-up": () => editor.begin(),
  restart: () => startAgain(""),
  golden: () => copyCase(session.id, session.game),
};
for (const [id, press] of Object.entries(presses)) {
  byId(id).addEventListener("click", () => byId(id).getAttribute("aria-disabled") === "true" || press());
}

byId("turns").addEventListener("keydown", (event) => {
  const { at, turns } = session.game;
  /** @type {Record<string, number | undefined>} */
  const places = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: turns.length };
  const place = places[event.key];
  if (place === undefined || event.altKey) return;
  event.preventDefault();
  session.goTo(place);
});

byId("typing").addEventListener("submit", async (event) => {
  event.preventDefault();
  const input = typed("typed", HTMLInputElement);
  if (!input.value.trim()) return;
  await session.update({ steps: [] }, { play: input.value });
  if (!session.view?.refusal) input.value = "";
});

byId("params").addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", () => ([fileWarnings, warningsAreNew] = [takeFileWarnings(), true]));
addEventListener("pagehide", () => session.view && !session.view.secrets && remember(`view ${session.id}`, session.view));
document.body.classList.toggle("guest", isShared());
document.body.classList.toggle("authored", live && !isShared());
if (home && !isShared()) byId("home").setAttribute("href", home);
enableOpenButton(session.id);
if (!isShared()) enableSharing(() => api.share(session.id, session.game));
session.run();
