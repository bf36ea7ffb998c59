/** The WebSocket, and the view of the fight that it keeps up to date. It reconnects by itself. */

import { forgetSeat, token } from "./address.js";
import { Refusal } from "./controls.js";

const RETRY_MILLISECONDS = 700;

export const view = /** @type {View} */ ({ seat: null, fight: null });
/** @type {[kind: string, text: string][]} */
export const log = [];

/** It fires "view", "log" and, if the token is no good, "shut out". */
export const news = new EventTarget();

/** @type {WebSocket} */
let socket;
/** @type {Map<number, {resolve: (result: any) => void, reject: (fault: Refusal) => void}>} */
const unanswered = new Map();
let lastId = 0;
let isShutOut = false;

export function connect() {
  const offline = /** @type {HTMLElement} */ (document.getElementById("offline"));
  socket = new WebSocket(`ws://${location.host}/api/v1/table`);
  socket.onopen = () => socket.send(JSON.stringify({ token }));
  socket.onmessage = (event) => {
    offline.hidden = true;
    hear(JSON.parse(event.data));
  };
  socket.onclose = () => {
    for (const { reject } of unanswered.values()) reject(new Refusal("The connection was lost."));
    unanswered.clear();
    offline.hidden = isShutOut;
    if (!isShutOut) setTimeout(connect, RETRY_MILLISECONDS);
  };
}

/** @param {any} message */
function hear(message) {
  if (message.type === "view") {
    Object.assign(view, message.changes);
    if (message.log) {
      const { drop, add } = message.log;
      log.splice(drop === null ? 0 : log.length - drop, Number.POSITIVE_INFINITY, ...add);
      news.dispatchEvent(new CustomEvent("log", { detail: message.log }));
    }
    news.dispatchEvent(new Event("view"));
  } else if (message.type === "reply") {
    const asker = unanswered.get(message.id);
    unanswered.delete(message.id);
    if (message.error) asker?.reject(new Refusal(message.error, message.rule));
    else asker?.resolve(message.result);
  } else {
    isShutOut = message.type === "unseated" && !forgetSeat();
    socket.close();
    if (isShutOut) news.dispatchEvent(new Event("shut out"));
  }
}

/** @param {string} what @param {object} details @returns {Promise<any>} */
export function say(what, details = {}) {
  return new Promise((resolve, reject) => {
    if (socket.readyState !== WebSocket.OPEN) throw new Refusal("The table cannot be reached.");
    lastId += 1;
    unanswered.set(lastId, { resolve, reject });
    socket.send(JSON.stringify({ id: lastId, do: what, ...details }));
  });
}

/** Say something that changes the fight, as this page now shows it. @param {string} what @param {object} details */
export function play(what, details = {}) {
  return say(what, { fight: view.fight?.id, revision: view.revision, ...details });
}

export const isGM = () => view.seat?.role === "gm";

/** @param {string | null | undefined} name */
export const creatureNamed = (name) => view.creatures.find((creature) => creature.name === name);
