/** The fight's map: its layers, and what a tap, a drag or a key does there. */

import { h, put, region, svg } from "../dom.js";
import { Backdrop } from "../map/backdrop.js";
import { fogAt, knownCorner, Mist, ruledFog } from "../map/fog.js";
import { pointers, shading } from "../map/marks.js";
import { openMenu } from "../map/menu.js";
import { Motion, placed } from "../map/motion.js";
import { classOfSide } from "../map/portraits.js";
import { areaNames, scenery } from "../map/scenery.js";
import { carried, middleOf, placeOf, standingAt } from "../map/squares.js";
import { ledgeAt, squaresOf, TERRAIN, terrain, thingInWords } from "../map/terrain.js";
import { facts, Tokens, tethers } from "../map/tokens.js";
import { mayPing, ping, Tools } from "../map/tools.js";
import { sheet, Viewport } from "../map/viewport.js";
import { creatureNamed, isGM, news, play, say, view } from "../table.js";
import { capital } from "../words.js";
import { marks, tap } from "./choosing.js";

const MARGIN = 3; // unexplored squares above and to the left of what is known, to walk into

/** @returns {Field} */
const field = () => view.peek ?? view;
const isStage = () => view.seat?.role === "screen";

/** A region that is not even compared while it is given the very same parts of the view. @param {Element} parent */
function layer(parent) {
  const draw = region(parent);
  /** @type {unknown[] | undefined} */
  let last;
  return (/** @type {unknown[]} */ parts, /** @type {() => Child} */ make) => {
    if (last?.length !== parts.length || parts.some((part, n) => part !== last?.[n]))
      draw(parts, make);
    last = parts;
  };
}

/** @type {Battlefield | undefined} a page has one at a time */
let latest;
news.addEventListener("cues", (event) => latest?.play(/** @type {CustomEvent} */ (event).detail));

export function battlefield() {
  latest = new Battlefield();
  const { viewport } = latest;
  return { element: viewport.element, draw: latest.draw, focus: () => viewport.surface.focus() };
}

class Battlefield {
  #layers = {
    ground: svg("g"),
    scene: svg("g"),
    ruled: svg("g"),
    under: svg("g"),
    ties: svg("g"),
    names: svg("g"),
    over: svg("g.pointers"),
  };
  #draws = Object.fromEntries(Object.entries(this.#layers).map(([name, g]) => [name, layer(g)]));
  #backdrop = new Backdrop();
  #mist = new Mist();
  #tokens = new Tokens();
  #motion = new Motion(this.#tokens);
  #card = h("div.hovered", { hidden: true, "aria-hidden": "true" });
  #tools = new Tools({
    changed: () => this.draw(),
    share: (on) => say("gaze", { box: on ? this.viewport.camera.box : null }),
    rule: (at) => openMenu(this.#selected(), at),
  });
  /** What was last drawn or followed. */
  #was = { fight: 0, at: "", gaze: "null", ping: view.ping?.number };
  /** @type {Token[][]} as they stand, and as they stood before that */
  #standings = [[], []];
  /** @type {Square | undefined} */
  #hovered;

  constructor() {
    const { ground, scene, ruled, under, ties, names, over } = this.#layers;
    const tools = this.#tools;
    this.#motion.element.append(this.#card, tools.reading);
    this.viewport = new Viewport(
      {
        tap: (square, isDouble, { shiftKey }) => this.#tap(square, isDouble, shiftKey),
        grab: (from, event) => this.#grab(from, event),
        key: (square, key) => this.#key(square, key),
        menu: (square, at) => this.#menu(square, at),
        hover: (square) => square !== this.#hovered && this.#hover(square),
        describe: describeSquare,
        settled: () => {
          if (isGM() && view.gaze) tools.owner.share(true);
        },
      },
      [
        sheet(this.#backdrop.element, ground),
        this.#mist.element,
        sheet(ruled, under, scene, ties, this.#tokens.element, names, over, tools.layer),
        this.#motion.element,
      ],
    );
    this.viewport.element.append(tools.element);
  }

  draw = () => {
    const { fight, clock } = view;
    const { board, fog, scenery: parts, creatures } = field();
    if (!board || !fight) return;
    const [draws, { viewport }] = [this.#draws, this];
    const whole = view.board ?? board;
    const { width, height } = whole;
    const known = isGM() ? null : fog;
    const corner = knownCorner(known).map((at) => Math.max(at - MARGIN, 0));
    viewport.resize(width, height, {
      corner,
      isNew: this.#was.fight !== fight.id,
      isStage: isStage(),
    });
    viewport.element.classList.toggle("fogged", Boolean(known));
    viewport.surface.dataset.tool = this.#tools.held ?? "";
    this.#was.fight = fight.id;
    this.#backdrop.draw(fight.id, whole, known);
    draws.ground([board, width, height], () => terrain({ ...board, width, height }));
    const classOf = (/** @type {string} */ side) =>
      side && classOfSide(side, creatures, fight.party);
    draws.scene([board, parts], () => scenery(board, parts, classOf));
    const places = creatures.map(({ at, present }) => present && at);
    draws.names([parts.areas, ...places], () => areaNames(parts, classOf, creatures));
    this.#mist.draw(fog, width, height);
    draws.ruled([fog?.revealed, fog?.hidden], () => ruledFog(fog));
    const shown = view.peek ? {} : marks();
    draws.under([shown.reach, shown.range, shown.area], () => shading(shown));
    if (creatures !== this.#standings[0]) this.#standings = [creatures, this.#standings[0]];
    this.#tools.draw();
    const classes = {
      active: [clock.active],
      hidden: fog?.unseen ?? [],
      selected: this.#tools.selected,
    };
    this.#tokens.draw(creatures, fight.party, classes);
    draws.over([shown, view.revision], () => pointers(shown, creatures));
    this.#hover(this.#hovered);
    this.#follow();
  };

  /** Keep in view whoever acts, and the GM's pings. The television may follow the GM instead. */
  #follow() {
    const [was, { viewport }] = [this.#was, this];
    const gaze = isStage() ? (view.gaze ?? null) : null;
    const at = creatureNamed(view.ask?.who ?? view.clock.active)?.at ?? was.at;
    if (!gaze && at !== was.at) viewport.show(at);
    if (JSON.stringify(gaze) !== was.gaze) viewport.frame(gaze);
    if (view.ping && view.ping.number !== was.ping) {
      this.#motion.ping(view.ping.at, view.ping.by);
      if (!gaze && (isStage() || (view.ping.by === "GM" && !isGM()))) viewport.show(view.ping.at);
    }
    Object.assign(was, { at, gaze: JSON.stringify(gaze), ping: view.ping?.number });
  }

  /** @param {Cue[]} cues */
  play(cues) {
    if (!this.viewport.camera.room.every(Boolean) || document.hidden || view.peek) return;
    this.draw();
    this.#motion.play(cues, this.#standings[0], this.#standings[1]);
    const struck = creatureNamed(cues.findLast((cue) => cue.type === "attack")?.target)?.at;
    if (struck && isStage() && !view.gaze) this.viewport.show(struck);
  }

  /** Say what is under the pointer, and show whom it has marked. @param {Square | undefined} square */
  #hover(square) {
    this.#hovered = square;
    const { creatures } = field();
    const who = square ? standingAt(creatures, square) : undefined;
    const lines = tethers(creatures, [who?.name, view.clock.active], view.fight?.party ?? "");
    this.#draws.ties(
      lines.map((line) => line?.getAttribute("d")),
      () => lines,
    );
    const notes = square ? [...(who ? facts(who) : []), ...sceneryAt(square)] : [];
    this.#card.hidden = !(who || notes.length) || Boolean(this.#tools.held);
    if (!square || this.#card.hidden) return;
    const [x, y] = middleOf(who?.at ?? square, who?.width);
    const { middle } = this.viewport.camera;
    const [isLeft, isUp] = [x > middle[0], y > middle[1]];
    placed(this.#card, [
      x + ((who?.width ?? 1) / 2 + 0.1) * (isLeft ? -1 : 1),
      y + (isUp ? 0.5 : -0.5),
    ]);
    this.#card.style.translate = `${isLeft ? -100 : 0}% ${isUp ? -100 : 0}%`;
    put(
      this.#card,
      who && h("strong", {}, who.name),
      notes.map((note) => h("div", {}, capital(note))),
    );
  }

  #selected() {
    return view.creatures.filter(({ name }) => this.#tools.selected.includes(name));
  }

  /** A creature, with the rest of those selected if it is one of them. @param {Creature} who */
  #withItsGroup(who) {
    return this.#tools.selected.includes(who.name) ? this.#selected() : [who];
  }

  /** @param {Square} square @param {boolean} isDouble @param {boolean} selects */
  #tap(square, isDouble, selects) {
    const who = standingAt(field().creatures, square);
    if (this.#tools.held) return this.#tools.tap(square);
    return selects && isGM() ? this.#tools.toggle(who?.name) : tap(square, who, isDouble);
  }

  /** @param {Square} from @param {PointerEvent} event */
  #grab(from, { shiftKey, pointerType }) {
    const drag = shiftKey && isGM() ? this.#tools.grab(from, "select") : this.#tools.grab(from);
    // A finger on a token pans the map, unless that token is selected.
    const who = standingAt(field().creatures, from);
    const isFree = pointerType !== "touch" || this.#tools.selected.includes(who?.name ?? "");
    return drag ?? (isFree ? this.#carry(from) : undefined);
  }

  /** The GM puts tokens anywhere. Those in front go first, to leave room. @param {Square} from */
  #carry(from) {
    const held = standingAt(field().creatures, from);
    if (!isGM() || !held) return undefined;
    const group = this.#withItsGroup(held).map((who) => ({ who, at: who.at ?? from }));
    /** @param {Square} to */
    const drop = async (to) => {
      const way = placeOf(to).map((at, axis) => at - placeOf(from)[axis]);
      const lead = (/** @type {Square} */ at) => placeOf(at)[0] * way[0] + placeOf(at)[1] * way[1];
      group.sort((one, other) => lead(other.at) - lead(one.at));
      for (const { who, at } of to === from ? [] : group)
        await play("place", { who: who.name, what: carried(at, from, to) });
    };
    return {
      over: (/** @type {Square} */ to) => {
        for (const { who, at } of group) this.#tokens.place(who, carried(at, from, to));
      },
      drop: (/** @type {Square} */ to) => drop(to).finally(this.draw),
      cancel: this.draw,
    };
  }

  /** @param {Square} square @param {string} key */
  #key(square, key) {
    const tools = this.#tools;
    if (key === "Escape" && (tools.held || tools.selected.length)) return () => tools.drop();
    if (key === "Enter" && tools.held !== "ping" && tools.held !== "select")
      return tools.grab(square);
    if (key === "r") return tools.grab(square, "ruler");
    if (key === "g") return this.#carry(square);
    return key === "p" && mayPing() ? () => ping(square) : undefined;
  }

  /** On an empty square it is a ping. @param {Square} square @param {number[]} at */
  #menu(square, at) {
    const who = standingAt(field().creatures, square);
    if (!mayPing()) return undefined;
    return who ? openMenu(this.#withItsGroup(who), at) : ping(square);
  }
}

/** What lies in a square besides the ground. @param {Square} square */
function sceneryAt(square) {
  const { things = [], areas, floor } = field().scenery;
  return [
    ...things.filter(({ squares }) => squares.includes(square)).map(thingInWords),
    ...areas.filter(({ squares }) => squares.includes(square)).map(({ text }) => text),
    ...floor.flatMap(({ at, items }) => (at === square ? items : [])),
  ];
}

/** @param {Square} square */
function describeSquare(square) {
  const { board, scenery: scene, creatures, fog } = field();
  if (!board) return square;
  const who = standingAt(creatures, square);
  const door =
    board.doors.includes(square) &&
    (scene.closed.includes(square) ? "a closed door" : "an open door");
  return [
    square,
    fogAt(fog, square),
    ...(who ? [who.name, ...facts(who)] : []),
    board.walls.includes(square) && "a wall",
    door,
    ...Object.entries(TERRAIN).map(
      ([layer, [words]]) => squaresOf(board, layer).includes(square) && words,
    ),
    ledgeAt(board, square),
    ...sceneryAt(square),
    marks().reach?.includes(square) && "within reach",
  ]
    .filter(Boolean)
    .join(", ");
}
