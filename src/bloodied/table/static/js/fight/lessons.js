/** A teaching fight's lessons: one at a time, each until it is dismissed. */

import { view } from "../table.js";
import { Button } from "../ui/controls.js";
import { html, useState } from "../ui/preact.js";

export function Lesson() {
  const key = `lessons of fight ${view.fight?.id}`;
  const [learnt, setLearnt] = useState(
    () => /** @type {string[]} */ (JSON.parse(sessionStorage.getItem(key) ?? "[]")),
  );
  const text = view.lessons.find((lesson) => !learnt.includes(lesson));
  if (!text) return null;
  const dismiss = () => {
    sessionStorage.setItem(key, JSON.stringify([...learnt, text]));
    setLearnt([...learnt, text]);
  };
  return html`<div class="lesson" role="note">
    <p>${text}</p>
    <${Button} act=${dismiss} repeats>Got it<//>
  </div>`;
}
