/**
 * The WebSocket, and the view of the fight that it keeps up to date. It reconnects by itself, and
 * then sends again whatever has had no reply, which the table does only once.
 */

import { forgetSeat, token } from "./address.js";
import { Refusal } from "./controls.js";

const RETRY_MILLISECONDS = 700;
const SLOWEST_RETRY = 5000;
const QUIET_MILLISECONDS = 10_000; // after so long with no word, the table is asked if it is there
const PATIENCE = 6000; // for any word from it, once it has been asked something
const MOST_BYTES = 64 * 1024; // a longer message would close every connection that it was sent on
const LASTING = ["watch", "peek"]; // the table knows these only for as long as a connection lasts

export const view = /** @type {View} */ ({ seat: null, fight: null });
/** @type {[kind: string, text: string][]} */
export const log = [];
/** One for each line of the log. @type {LineDetail[]} */
const details = [];
/** @type {LogCard[] | null} null once the log or the talk has changed */
let cards = null;
/** @type {Map<string, {text: string, who: Creature}>} */
const known = new Map();

/** It fires "view", "log", "cues" and, if the token is no good, "shut out". */
export const news = new EventTarget();

/** @type {WebSocket} */
let socket;
/** @type {Map<number, {text: string, resolve: (result: any) => void, reject: (fault: Refusal) => void}>} */
const unanswered = new Map();
/** @type {Map<string, object>} */
const settings = new Map();
const thisPage = crypto.getRandomValues(new Uint32Array(2)).join("-");
let [lastId, failures, timer] = [0, 0, 0];
/** @type {"connecting" | "idle" | "expecting" | "away" | "shut out"} */
let state = "away";

export function connect() {
  socket = new WebSocket(new URL("api/v1/table", location.href).href.replace("http", "ws"));
  socket.onopen = () => {
    socket.send(JSON.stringify({ token }));
    for (const [what, said] of settings) socket.send(JSON.stringify({ do: what, ...said }));
    for (const { text } of unanswered.values()) socket.send(text);
  };
  socket.onmessage = (event) => {
    failures = 0;
    showOffline(false);
    hear(JSON.parse(event.data));
  };
  socket.onclose = hangUp;
  wait("connecting", PATIENCE * (2 + failures), hangUp);
}

/** @param {typeof state} now @param {number} milliseconds @param {() => void} then */
function wait(now, milliseconds, then) {
  state = now;
  clearTimeout(timer);
  timer = setTimeout(then, milliseconds);
}

/** A link that has gone dead may never say so, and so is not waited for. */
function hangUp() {
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  showOffline(state !== "shut out");
  if (state === "shut out") return clearTimeout(timer);
  failures += 1;
  wait("away", Math.min(RETRY_MILLISECONDS * failures, SLOWEST_RETRY), connect);
}

/** @param {boolean} isOffline */
function showOffline(isOffline) {
  document.getElementById("offline")?.toggleAttribute("hidden", !isOffline);
}

/** After a phone has slept, or has changed networks. */
function checkTheLink() {
  if (state === "away") connect();
  else if (state === "idle") say("alive").catch(() => {});
}
addEventListener("online", checkTheLink);
document.addEventListener("visibilitychange", () => document.hidden || checkTheLink());

/** @param {any} message */
function hear(message) {
  const asker = message.type === "reply" ? unanswered.get(message.id) : undefined;
  if (asker) unanswered.delete(message.id);
  if (unanswered.size > 0) wait("expecting", PATIENCE, hangUp);
  else wait("idle", QUIET_MILLISECONDS, checkTheLink);
  if (message.type === "view") {
    update(message);
  } else if (message.type === "reply") {
    if (message.error) asker?.reject(new Refusal(message.error, message.rule));
    else asker?.resolve(message.result);
  } else {
    if (message.type === "unseated" && !forgetSeat()) state = "shut out";
    hangUp();
    if (state === "shut out") news.dispatchEvent(new Event("shut out"));
  }
}

/** @param {News} message */
function update({ changes, log: lines }) {
  if (changes.fight !== undefined && changes.fight?.id !== view.fight?.id) settings.delete("watch");
  if (changes.creatures) changes.creatures = changes.creatures.map(keptIfUnchanged);
  Object.assign(view, changes);
  if (lines || changes.talk) cards = null;
  if (lines) {
    const kept = lines.drop === null ? 0 : log.length - lines.drop;
    log.splice(kept, Number.POSITIVE_INFINITY, ...lines.add);
    details.splice(kept, Number.POSITIVE_INFINITY, ...lines.details);
    news.dispatchEvent(new CustomEvent("log", { detail: lines }));
  }
  news.dispatchEvent(new Event("view"));
  const cues = lines && lines.drop !== null ? lines.details.flatMap(({ cue }) => cue ?? []) : [];
  if (cues.length > 0) news.dispatchEvent(new CustomEvent("cues", { detail: cues }));
}

/** So that the parts of a page can tell at a glance which creatures to draw again. @param {Creature} who */
function keptIfUnchanged(who) {
  const text = JSON.stringify(who);
  if (known.get(who.name)?.text !== text) known.set(who.name, { text, who });
  return known.get(who.name)?.who ?? who;
}

/** @param {string} what @param {object} said @returns {Promise<any>} */
export function say(what, said = {}) {
  if (LASTING.includes(what)) settings.set(what, said);
  return new Promise((resolve, reject) => {
    lastId += 1;
    const text = JSON.stringify({ id: lastId, once: `${thisPage}-${lastId}`, do: what, ...said });
    if (new Blob([text]).size > MOST_BYTES) throw new Refusal("That is too long to send.");
    unanswered.set(lastId, { text, resolve, reject });
    if (socket.readyState === WebSocket.OPEN) socket.send(text);
    if (state === "idle") wait("expecting", PATIENCE, hangUp);
  });
}

/** Say something that changes the fight, as this page now shows it. @param {string} what @param {object} said */
export function play(what, said = {}) {
  return say(what, { fight: view.fight?.id, revision: view.revision, ...said });
}

/** The log as one card for each action, oldest first, with chat and free rolls among them. */
export function logCards() {
  cards ??= gatherCards();
  return cards;
}

function gatherCards() {
  /** @type {[place: number, card: LogCard][]} */
  const placed = [];
  log.forEach(([kind, text], n) => {
    const { card, cue } = details[n];
    if (placed.at(-1)?.[0] !== card)
      placed.push([card, { key: `${card}`, kind, who: "", lines: [] }]);
    placed.at(-1)?.[1].lines.push({ kind, text, cue });
  });
  for (const { key, kind, who, text, card } of view.talk ?? []) {
    placed.push([card, { key: `said ${key}`, kind, who, lines: [{ kind, text }] }]);
  }
  return placed.sort(([one], [other]) => one - other).map(([, card]) => card);
}

export const isGM = () => view.seat?.role === "gm";

/** The GM, who may be playing alone and then sees only what a player does. */
export const isHost = () => isGM() || view.seat?.alone === true;

/** @param {string | null | undefined} name */
export const creatureNamed = (name) => view.creatures.find((creature) => creature.name === name);
