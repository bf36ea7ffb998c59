/** What this page's user has half chosen. The server says what is legal, and what it would do. */

import { button, Refusal } from "../controls.js";
import { placeOf } from "../map/squares.js";
import { creatureNamed, isGM, play, say, view } from "../table.js";

/**
 * @typedef {{kind: "aim", card: Printed & Partial<Card>, use: Use, aim: Aim | null, why: string}} Aiming
 * @typedef {{kind: "look", at?: Square, target?: string, options: Preview[], why: string[], ticks: string[], ticked: string[]}} Looking
 * @typedef {{kind: "way", to: Square, way: Way}} Going
 * @typedef {{kind: "place", prompt: string, put: (square: Square) => Promise<unknown>}} Placing
 * @typedef {{kind: "end"}} Ending
 */

/** @type {Aiming | Looking | Going | Placing | Ending | null} */
export let choice = null;
/** It fires "change". */
export const choosing = new EventTarget();
let asked = 0; // only the latest question's reply counts
/** @type {string | false} */
let chosenOn = false;

/** @param {typeof choice} next */
export function choose(next) {
  asked += 1;
  [choice, chosenOn] = [next, footing()];
  choosing.dispatchEvent(new Event("change"));
}

/** @param {Promise<any>} reply @param {(result: any) => typeof choice} make */
async function chooseOn(reply, make) {
  asked += 1;
  const mine = asked;
  const result = await reply;
  if (mine === asked) choose(make(result));
}

/** Who is to act, from where and with what. A half-made choice holds for as long as this does. */
function footing() {
  const { ask, clock, sheet } = view;
  const who = creatureNamed(ask?.who);
  return (
    ask?.kind === "turn" && JSON.stringify([clock, ask.who, who?.at, who?.slots, sheet?.spent])
  );
}

/** The fight has moved on. What is half chosen outlasts someone else's ruling, and is asked afresh. */
export function reconsider() {
  const { ask } = view;
  if (choice?.kind === "place") return undefined;
  if (chosenOn && chosenOn === footing()) {
    if (choice?.kind === "aim") return takeAim(choice.card, choice.use);
    if (choice?.kind === "look")
      return look({ at: choice.at, target: choice.target }, choice.ticked);
  }
  choose(null);
  if (ask?.kind !== "offer" || !ask.own || ask.options.length !== 1) return undefined;
  const [card] = ask.options;
  return takeAim(card, { who: ask.who, power: card.name, option: card.option });
}

/** Whom a tap on the map is for: whoever is asked, or its companion whose cards are shown. */
export function actor() {
  const shown = creatureNamed(view.sheet?.name);
  return shown?.slots && view.yours.includes(shown.name) ? shown.name : view.ask?.who;
}

/** The GM is offered a way round a refusal. @param {Use} use */
export async function commit(use) {
  chosenOn = false;
  try {
    await play("use", { use });
  } catch (fault) {
    if (fault instanceof Refusal && isGM() && fault.rule && !use.overruled) {
      fault.remedy = button("Allow it anyway", () => commit({ ...use, overruled: true }));
    }
    throw fault;
  }
}

/** @param {Aiming["card"]} card @param {Use} use */
export function takeAim(card, use) {
  const reply = say("aim", { use }).then(
    (aim) => ({ aim, why: aim.why }),
    (fault) => ({ aim: null, why: fault.message }),
  );
  return chooseOn(reply, (found) => ({ kind: "aim", card, use, ...found }));
}

/** @param {Partial<Use>} changes */
export function amendAim(changes) {
  return choice?.kind === "aim" && takeAim(choice.card, { ...choice.use, ...changes });
}

/** A power with one target is used as soon as that is named. @param {Aiming} aiming @param {string} name */
export function nameTarget({ use, aim }, name) {
  const targets = use.targets ?? [];
  const isOffered = aim?.targets.some((target) => target.name === name);
  if (isOffered && aim?.most === 1 && !aim.squares.length)
    return commit({ ...use, targets: [name] });
  const others = aim?.most === 1 ? [] : targets.filter((other) => other !== name);
  return amendAim({ targets: targets.includes(name) ? others : [...targets, name] });
}

/** @param {{at?: Square, target?: string}} subject @param {string[]} ticked */
export function look(subject, ticked = []) {
  const reply = say("look", { who: actor(), ...subject, ticks: ticked });
  return chooseOn(reply, (found) => ({ kind: "look", ...subject, ...found, ticked }));
}

/** The first tap shows the way, and a second on the same square takes it. @param {Square} to */
export function goTo(to) {
  if (choice?.kind === "way" && choice.to === to) return play("go", { to });
  return chooseOn(say("look", { who: view.ask?.who, at: to }), (way) => ({ kind: "way", to, way }));
}

/** Whether a second tap would only move or work something, with no warning to read first. */
function isSafeToConfirm() {
  const way =
    (choice?.kind === "way" && choice.way) ||
    (choice?.kind === "look" && !choice.target && choice.options[0]) ||
    (choice?.kind === "aim" && choice.use.to && !choice.aim?.attacks && choice.aim);
  return way && !way.provokes?.length && !way.risks?.length;
}

/**
 * A tap on the map or on a line of the order.
 * @param {Square | undefined} square
 * @param {Creature | undefined} who
 * @param {boolean} isDouble it is the second half of a double click, which never attacks or provokes
 */
export function tap(square, who, isDouble = false) {
  const { ask } = view;
  if (isDouble && !isSafeToConfirm()) return undefined;
  if (choice?.kind === "place") return square && choice.put(square).then(() => choose(null));
  if (choice?.kind === "aim" && choice.aim) return tapWhileAiming(choice, choice.aim, square, who);
  if (ask?.kind === "route" && square) return goTo(square);
  if (ask?.kind === "pick" && ask.most === 1) {
    const word = ask.words.find((known) => known === square || known === who?.name);
    return word && play("choose", { choices: [word] });
  }
  if (ask?.kind !== "turn" || who?.name === actor())
    return choose(null) ?? (who && watch(who.name));
  const isFallen =
    who?.status !== "up" && square && ask.reach.includes(square) && who?.side !== view.fight?.party;
  const subject = who && !isFallen ? { target: who.name } : { at: square };
  const isAgain =
    choice?.kind === "look" && choice.at === subject.at && choice.target === subject.target;
  if (isAgain && choice?.kind === "look")
    return choice.options[0] ? commit(choice.options[0].use) : choose(null);
  return look(subject);
}

/** @param {Aiming} aiming @param {Aim} aim @param {Square | undefined} square @param {Creature | undefined} who */
function tapWhileAiming(aiming, aim, square, who) {
  const { use } = aiming;
  const names = [...aim.targets.map(({ name }) => name), ...(use.targets ?? [])];
  if (who && names.includes(who.name) && (use.at || !aim.squares.length))
    return nameTarget(aiming, who.name);
  if (square && aim.reach) return use.to === square ? commit(use) : amendAim({ to: square });
  if (square && aim.squares.length) {
    const at = aim.blast ? blastTowards(square, aim) : square;
    return use.at === at && !aiming.why ? commit(use) : amendAim({ at });
  }
  return who && aim.most ? nameTarget(aiming, who.name) : undefined;
}

/** A blast is named by its top left square, and aimed by its middle. @param {Square} square @param {Aim} aim */
function blastTowards(square, { squares, blast }) {
  const [x, y] = placeOf(square).map((at) => at - (blast - 1) / 2);
  /** @param {Square} corner */
  const away = (corner) => Math.hypot(placeOf(corner)[0] - x, placeOf(corner)[1] - y);
  return squares.reduce((best, corner) => (away(corner) < away(best) ? corner : best));
}

/** Show a creature's cards; with null, those of whoever is asked. @param {string | null} who */
export async function watch(who) {
  await say("watch", { who });
  choosing.dispatchEvent(new CustomEvent("watch", { detail: who }));
}

export function endTurn() {
  const { ask } = view;
  if (ask?.kind !== "turn") return undefined;
  if (ask.unsustained.length && choice?.kind !== "end") return choose({ kind: "end" });
  return play("end turn", { who: ask.who });
}

/** @returns {Marks} */
export function marks() {
  const { ask } = view;
  const width = creatureNamed(ask?.kind === "route" ? ask.mover : actor())?.width ?? 1;
  const reach = ask?.kind === "turn" || ask?.kind === "route" ? ask.reach : [];
  if (choice?.kind === "aim") return choice.aim ? marksOfAim(choice.use, choice.aim, width) : {};
  if (choice?.kind === "way") return { reach, width, way: choice.way, picked: choice.to };
  if (choice?.kind === "look") {
    const [first] = choice.options;
    if (!choice.target)
      return { reach, width: first?.use.to ? width : 1, way: first, picked: choice.at };
    const targets = first?.caught ?? [{ name: choice.target, ally: false, damage: "", roll: null }];
    return { way: first, targets, chosen: [choice.target] };
  }
  if (ask?.kind === "pick") {
    const isSquares = ask.topic === "square" || ask.topic === "wall";
    const targets = ask.words.map((name) => ({ name, ally: false, damage: "", roll: null }));
    return isSquares
      ? { reach: ask.words.filter((word) => /^[a-z]+\d+$/.test(word)) }
      : { targets };
  }
  if (choice?.kind === "place") return {};
  return ask?.kind === "turn" && ask.trades_down ? { range: reach } : { reach };
}

/** @param {Use} use @param {Aim} aim @param {number} width @returns {Marks} */
function marksOfAim(use, aim, width) {
  const caught = aim.caught ?? [];
  return {
    reach: aim.reach ?? [],
    range: aim.blast || aim.reach ? [] : aim.squares.length ? aim.squares : aim.range,
    area: aim.area,
    way: { path: aim.path ?? [], provokes: aim.provokes ?? [], risks: aim.risks ?? [] },
    width: use.to ? width : 1,
    picked: use.to ?? (aim.blast ? undefined : use.at),
    targets: [
      ...caught,
      ...aim.targets.filter(({ name }) => !caught.some((other) => other.name === name)),
    ],
    chosen: [...caught.map(({ name }) => name), ...(use.targets ?? [])],
  };
}
