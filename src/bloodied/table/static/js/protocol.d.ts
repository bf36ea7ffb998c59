// Made by .ci/protocol-types from table/protocol.py.

/** The parts of a preview are there only if `why` is empty. */
type Aim = {
  path?: Array<Square>;
  provokes?: Array<{
    who: string;
    at: Square | null;
  }>;
  risks?: Array<string>;
  use?: Use;
  usage?: string;
  gist?: string;
  effect?: string;
  action?: string;
  slot?: string;
  takes?: string;
  area?: Array<Square>;
  caught?: Array<Prospect>;
  why: string;
  most: number;
  targets: Array<Prospect>;
  squares: Array<Square>;
  range: Array<Square>;
  reach: Array<Square> | null;
  blast: number;
  items: Array<string>;
  subjects: Array<string>;
  trigger: boolean;
  speaks: boolean;
  attacks: boolean;
  ticks: Array<string>;
};

type AmountCue = {
  type: "damage" | "healing";
  who: string;
  amount: number;
};

/** Text that the GM has yet to apply. Play has gone on past it. */
type Aside = {
  number: number;
  who: string;
  power: string;
  text: string;
  targets: Array<string>;
};

type Ask = TurnAsk | OfferAsk | RouteAsk | PickAsk | RollAsk | PassageAsk;

type AttackCue = {
  type: "attack";
  who: string | null;
  target: string;
  /** Players are not sent an enemy's. */
  die: number | null;
  total: number | null;
  outcome: "miss" | "hit" | "critical";
};

type Board = {
  width: number;
  height: number;
  picture: boolean;
  walls: Array<Square>;
  east_walls: Array<Square>;
  south_walls: Array<Square>;
  doors: Array<Square>;
  east_doors: Array<Square>;
  south_doors: Array<Square>;
  difficult: Array<Square>;
  hazards: Array<Square>;
  pits: Array<Square>;
  lightly_obscured: Array<Square>;
  heavily_obscured: Array<Square>;
  darkness: Array<Square>;
  water: Array<Square>;
  /** Those 1 square high, then 2, and so on. */
  ledges: Array<Array<Square>>;
  pit_depth: number;
  /** On a square's edge. They bar the way, and no line. */
  east_windows: Array<Square>;
  south_windows: Array<Square>;
  lights: Array<Square>;
};

type Card = {
  name: string;
  action: string | null;
  usage: string;
  keywords: Array<string>;
  flavor: string;
  lines: Array<[string, string]>;
  manual: Array<string>;
  own: boolean;
  /** Those beside the creature that offer it. */
  objects: Array<string>;
  usable: boolean;
  why: string;
  slot: string;
  spent: boolean;
  options: Array<string>;
  /** What it does besides a hit's damage. */
  effect: string;
  /** Of an attack on an enemy in reach, or else on the nearest. */
  prospect: Prospect | null;
  policy: Policy | null;
};

type Creature = {
  name: string;
  side: string;
  at: Square | null;
  width: number;
  status: string;
  present: boolean;
  bloodied: boolean;
  /** Now, at most, and temporary. */
  hp: [number, number, number] | null;
  conditions: Array<string>;
  /** Marks, grabs, and named states such as a quarry. */
  ties: Array<{
    name: string;
    /** Empty for a state of the creature's own, or of someone's whom the seat cannot see. */
    by: string;
  }>;
  /** The name of an icon, for a creature with no picture. */
  emblem: string;
  /** The digest of its picture; empty if it has none. */
  portrait: string;
  riding: string | null;
  damage: number | null;
  effects: Array<{
    name: string;
    /** In a word or two. */
    label: string;
    text: string;
  }>;
  initiative: number | null;
  immediate: boolean;
  slots: Record<string, number> | null;
  waits: string;
  player: "" | "claimed" | "bot";
  claimable: boolean;
};

type Cue = MoveCue | AttackCue | AmountCue;

/** The token is no good, or there is no room. */
type Dismissal = {
  type: "unseated" | "full";
};

/** The parts of a view from which the map is drawn. */
type Field = {
  board: Board | null;
  fog: Fog | null;
  scenery: Scenery;
  creatures: Array<Creature>;
};

/** What the party knows of the map. */
type Fog = {
  /** A digit for each square of a row: 0 unexplored, 1 remembered, 2 in sight. */
  rows: Array<string>;
  /** The rest is the GM's: what has been ruled, and the creatures that players are not sent. */
  revealed?: Array<Square>;
  hidden?: Array<Square>;
  unseen?: Array<string>;
};

/** The middle and the size, in squares, of what the GM has the television show. */
type Gaze = {
  x: number;
  y: number;
  width: number;
  height: number;
};

type LineDetail = {
  /** The lines of one action have one number. */
  card: number;
  /** For a map to show as it happens. A fight that is opened again has none for earlier lines. */
  cue?: Cue;
};

type MoveCue = {
  type: "move";
  who: string;
  mode: string;
  /** The squares entered, as far as this seat saw them. */
  path: Array<Square>;
};

/** The parts of the view that have changed, each whole. */
type News = {
  type: "view";
  changes: Partial<View>;
  log: {
    /** Take so many lines off the end of the log, or all for null. */
    drop: number | null;
    /** Then add these. Each is a kind and its text. */
    add: Array<[string, string]>;
    /** One for each line in `add`. */
    details: Array<LineDetail>;
  } | null;
};

type OfferAsk = {
  who: string;
  question: string;
  interrupted: Array<string>;
  for_the_gm: boolean;
  kind: "offer";
  own: boolean;
  occasions: Array<string>;
  options: Array<Offered>;
};

type Offered = {
  name: string;
  action: string | null;
  usage: string;
  keywords: Array<string>;
  flavor: string;
  lines: Array<[string, string]>;
  manual: Array<string>;
  option: string | null;
  cost: string;
  direct: boolean;
  policy: Policy | null;
};

type Options = {
  options: Array<Preview>;
  /** With no options, what stands in their way. */
  why: Array<string>;
  ticks: Array<string>;
};

/** The result of "claim", "log", "hint", "inspect", "measure" or "invitation". */
type Other = {
  token?: string;
  text?: string;
  /** Each is a piece of advice and its reasons. */
  hints?: Array<[string, Array<string>]>;
  guest?: string;
  screen?: string;
  address?: string;
  code?: string;
};

/** What one creature did and suffered in a fight. */
type Part = {
  name: string;
  side: string;
  dealt: number;
  taken: number;
  /** Empty, or "dying", "dead", "knocked out", "fled" or "surrendered". */
  fate: string;
  /** At any time. */
  fell: boolean;
  /** Only the party's is listed. */
  spent: Array<string>;
};

type PassageAsk = {
  who: string;
  question: string;
  interrupted: Array<string>;
  for_the_gm: boolean;
  kind: "passage";
  power: string;
  text: string;
  targets: Array<string>;
};

type PickAsk = {
  who: string;
  question: string;
  interrupted: Array<string>;
  for_the_gm: boolean;
  kind: "pick";
  topic: string;
  words: Array<string>;
  least: number;
  most: number;
};

/** The latest square that someone has pointed at. */
type Ping = {
  number: number;
  at: Square;
  by: string;
};

type Policy = "ask" | "matters" | "always" | "never";

type Preview = {
  path: Array<Square>;
  provokes: Array<{
    who: string;
    at: Square | null;
  }>;
  risks: Array<string>;
  /** What is wrong with it; empty if it is legal. */
  why: string;
  use: Use;
  usage: string;
  gist: string;
  effect: string;
  action: string;
  slot: string;
  /** The kind of action that it uses up, even if that is an extra one. */
  takes: string;
  area: Array<Square>;
  caught: Array<Prospect>;
};

type Printed = {
  name: string;
  action: string | null;
  usage: string;
  keywords: Array<string>;
  flavor: string;
  /** Each is a label and its text. */
  lines: Array<[string, string]>;
  manual: Array<string>;
};

type Prospect = {
  name: string;
  ally: boolean;
  /** Of a hit, as in "2d6+4 fire"; empty if there is none, or it is not known. */
  damage: string;
  roll: {
    /** Each is a label and its value. */
    terms: Array<[string, number]>;
    lean: number;
    against: string;
    defense: number | null;
    chance: number;
  } | null;
};

/** Nothing has changed. */
type Rejection = {
  type: "reply";
  id: number;
  error: string;
  /** The rule in words; empty if the message was malformed. */
  rule: string;
};

/** A line of chat, or a free roll. */
type Remark = {
  key: string;
  kind: "chat" | "dice";
  who: string;
  text: string;
  /** The card of the log that it follows. */
  card: number;
};

/** It follows any news that the message caused, and repeats the message's `id`. */
type Reply = {
  type: "reply";
  id: number;
  /** The `Aim` of an "aim"; the `Options` of a "look", or its `Way` while a route is asked for. */
  result: Aim | Options | Way | Other;
};

type RollAsk = {
  who: string;
  question: string;
  interrupted: Array<string>;
  for_the_gm: boolean;
  kind: "roll";
  /** What it is for, such as "damage". */
  purpose: string;
  dice: Array<number>;
  bonus: number;
  /** Only a sheet on paper has its numbers, so the referee cannot roll it truly. */
  needs_sheet: boolean;
};

type RouteAsk = {
  who: string;
  question: string;
  interrupted: Array<string>;
  for_the_gm: boolean;
  kind: "route";
  mover: string;
  reach: Array<Square>;
  required: boolean;
  usual: Square | null;
};

type Scenery = {
  closed: Array<Square>;
  areas: Array<{
    kind: string;
    name: string;
    /** Its maker's; empty if the seat cannot see who that is. */
    side: string;
    squares: Array<Square>;
    text: string;
  }>;
  things?: Array<Thing>;
  floor: Array<{
    at: Square;
    items: Array<string>;
  }>;
};

type Sheet = {
  name: string;
  about: string;
  paper: boolean;
  defenses: Record<string, number>;
  speed: string;
  surges: number;
  action_points: number;
  failed_death_saves: number;
  counters: Record<string, number>;
  holding: Array<string>;
  carrying: Array<string>;
  spent: Array<string>;
  remarks: Array<string>;
  traits: Array<Printed>;
  cards: Array<Card>;
  sustains: Array<{
    power: string;
    action: string;
    slot: string;
  }>;
  resumes: boolean;
};

type Square = string;

type Summary = {
  outcome: string;
  winner: string | null;
  /** By the party. */
  won: boolean;
  rounds: number;
  xp: number;
  xp_each: number;
  /** The party first. */
  creatures: Array<Part>;
  next: string;
};

/** A skill challenge. */
type Tally = {
  name: string;
  standing: "under way" | "won" | "lost";
  successes: number;
  successes_needed: number;
  failures: number;
  failures_allowed: number;
};

/** An object, a trap or a zone. */
type Thing = {
  name: string;
  kind: string;
  squares: Array<Square>;
  hidden: boolean;
  /** In a fight, those that this seat may read. */
  cards?: Array<Printed>;
  spent?: Array<string>;
  remarks?: Array<string>;
  /** Its initiative, hit points and the checks made against it, in words. */
  standing?: Array<string>;
  /** The cards that a creature beside it can use. */
  offers?: Array<string>;
};

type TurnAsk = {
  who: string;
  question: string;
  interrupted: Array<string>;
  for_the_gm: boolean;
  kind: "turn";
  reach: Array<Square>;
  /** For the GM: this minion and those like it that have yet to act, which "group" runs. */
  group: Array<string>;
  trades_down: boolean;
  unsustained: Array<string>;
};

/** A use of a power, as far as it has been chosen. */
type Use = {
  who: string;
  power: string;
  option?: string | null;
  targets?: Array<string>;
  at?: Square;
  to?: Square;
  item?: string;
  subject?: string;
  trigger?: string;
  ticks?: Array<string>;
  attack?: number;
  damage?: number;
  knock_out?: boolean;
  overruled?: boolean;
  words?: string;
};

type Way = {
  path: Array<Square>;
  provokes: Array<{
    who: string;
    at: Square | null;
  }>;
  /** Its first climb, fall, hazard and known trap, in words. */
  risks: Array<string>;
};

/** The table as one seat may know it. With no fight, it has only the first four parts. */
type View = {
  seat: {
    role: "gm" | "player" | "guest" | "screen";
    own_dice: boolean;
    /** It is the GM's, playing the party against bots. Its `role` is then "player". */
    alone: boolean;
  } | null;
  fight: {
    id: number;
    name: string;
    rules: string;
    about: string;
    party: string;
  } | null;
  campaign: {
    name: string;
    challenge: Tally | null;
    result: Array<string>;
  } | null;
  unrecorded: string;
  /** The GM's and the players' are counted apart. */
  revision: number;
  /** For a player, only what has been seen, and no wider or higher than that. */
  board: Board | null;
  /** Null with no map, or with the fog turned off. */
  fog: Fog | null;
  scenery: Scenery;
  clock: {
    round: number;
    surprise: boolean;
    active: string | null;
    outcome: string;
    ended: boolean;
  };
  creatures: Array<Creature>;
  /** The players' map, for a GM who has asked for it. */
  peek: Field | null;
  ping: Ping | null;
  gaze: Gaze | null;
  waiting: string;
  lessons: Array<string>;
  muted: Array<string>;
  yours: Array<string>;
  ask: Ask | null;
  sheet: Sheet | null;
  reminders: Array<{
    who: string;
    label: string;
    text: string;
    move: number | null;
  }>;
  history: {
    undo: boolean;
    redo: boolean;
    bonus: string | null;
  };
  passages: Array<Aside>;
  /** The latest 100. */
  talk: Array<Remark>;
  /** Null until the fight is over. */
  summary: Summary | null;
};
