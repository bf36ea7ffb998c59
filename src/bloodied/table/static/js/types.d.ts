/** The pages' own types. What the server sends is in protocol.d.ts. */

type Child = Node | string | number | false | null | undefined | Child[];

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
