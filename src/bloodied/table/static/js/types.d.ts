/** The pages' own types. What the server sends is in protocol.d.ts. */

type Child =
  Node | import("../vendor/preact.js").VNode | string | number | false | null | undefined | Child[];

/** What the map needs of a creature. */
type Token = Pick<
  Creature,
  | "name"
  | "side"
  | "at"
  | "width"
  | "status"
  | "present"
  | "bloodied"
  | "hp"
  | "conditions"
  | "ties"
  | "emblem"
  | "portrait"
  | "riding"
>;

/** What is drawn over the map while something is being chosen. */
interface Marks {
  reach?: Square[];
  range?: Square[];
  area?: Square[];
  way?: Way;
  width?: number;
  targets?: Prospect[];
  chosen?: string[];
  picked?: Square;
}

interface LogLine {
  kind: string;
  text: string;
  cue?: Cue;
}

/** One action, ruling or remark in the log. */
interface LogCard {
  key: string;
  /** That of its first line. */
  kind: string;
  /** Who spoke, in chat or a free roll. */
  who: string;
  lines: LogLine[];
}
