// The knock of a piece on wood, synthesised so that the page needs no sound files.
import { settings } from './settings.js';

/** Pitches in hertz, one after another. */
const KNOCKS = { move: [520], capture: [380, 300], check: [520, 880], end: [520, 660, 780] };

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof KNOCKS} kind */
export function playSound(kind) {
  // Browsers keep a page silent until it has been touched.
  if (!settings.sound || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  for (const [index, frequency] of KNOCKS[kind].entries()) {
    const start = audio.currentTime + 0.08 * index;
    const tone = new OscillatorNode(audio, { type: 'triangle', frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + 0.09);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.1);
  }
}
