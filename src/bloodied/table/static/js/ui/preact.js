/** Preact and htm, as the pages use them. A value put in a template is only ever text. */

import htm from "../../vendor/htm.js";
import { h } from "../../vendor/preact.js";

export { useEffect, useLayoutEffect, useMemo, useRef, useState } from "../../vendor/hooks.js";
export { render } from "../../vendor/preact.js";

export const html = htm.bind(h);
