/** Telling a player that the game waits for them, by sound or vibration as they wish. */

import { stored, Tick, useStored } from "../ui/controls.js";
import { html } from "../ui/preact.js";

/** A turn and an offer differ, so that they can be told apart without looking. */
const SIGNALS = {
  turn: { hertz: [523, 784], buzzes: [200] },
  offer: { hertz: [880, 880, 880], buzzes: [80, 60, 80, 60, 80] },
};
const NOTE_SECONDS = 0.14;
const [SOUND, VIBRATION] = ["alert by sound", "alert by vibration"];

/** @type {AudioContext | undefined} */
let audio;

/** A browser lets a page make a sound only once it has been touched. */
function wakeAudio() {
  if (!stored(SOUND, false)) return;
  audio ??= new AudioContext();
  audio.resume();
}
addEventListener("click", wakeAudio);

/** @param {number[]} notes in hertz */
function chime(notes) {
  for (const [place, frequency] of notes.entries()) {
    if (!audio) return;
    const start = audio.currentTime + place * NOTE_SECONDS;
    const [tone, loudness] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    loudness.gain.setValueAtTime(0.25, start);
    loudness.gain.exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 3 * NOTE_SECONDS);
  }
}

/** @param {keyof typeof SIGNALS} occasion */
export function alertTo(occasion) {
  const { hertz, buzzes } = SIGNALS[occasion];
  if (stored(SOUND, false)) chime(hertz);
  if (stored(VIBRATION, true)) navigator.vibrate?.(buzzes);
}

export function AlertSettings() {
  const [sounds, setSounds] = useStored(SOUND, /** @type {boolean} */ (false));
  const [vibrates, setVibrates] = useStored(VIBRATION, /** @type {boolean} */ (true));
  /** Turning one on gives a sample. @param {(on: boolean) => void} set */
  const trying = (set) => (/** @type {boolean} */ on) => {
    set(on);
    wakeAudio();
    if (on) alertTo("turn");
  };
  return html`<fieldset class="ticks">
    <legend>On my turn, and when I am offered a trigger</legend>
    <${Tick} checked=${sounds} change=${trying(setSounds)}>Play a sound<//>
    ${"vibrate" in navigator && html`<${Tick} checked=${vibrates} change=${trying(setVibrates)}>Vibrate<//>`}
  </fieldset>`;
}
