// Plays the samples that Python sends. They are numbered in the PC's time, and replace any that were sent for then.
import { byId } from "./dom.js";

const RATE = 44100;
const LATENCY = 0.07; // seconds
const REST = 1000; // milliseconds of silence after which the device is let go, since it costs power
const SLIP = 0.05; // how far the two clocks may part

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Set<{ node: AudioBufferSourceNode, end: number }>} */
  #playing = new Set();
  #offset = 0; // from the PC's samples to the context's
  #isOn = true;
  #isAllowed = false;
  #resting = 0;

  constructor() {
    for (const type of ["keydown", "pointerup", "touchend"]) addEventListener(type, () => this.#allow(), true);
    byId("sound").onclick = () => {
      this.#isOn = !this.#isOn;
      byId("sound").setAttribute("aria-pressed", String(this.#isOn));
      this.#stopFrom(0);
    };
  }

  /** A browser allows sound only from a key or a touch, and a phone may take that back. Other keys wake nothing. */
  #allow() {
    if (this.#isAllowed || !globalThis.AudioContext) return;
    this.#context ??= new AudioContext({ sampleRate: RATE });
    this.#wake(this.#context);
  }

  /** @param {AudioContext} context */
  #wake(context) {
    if (!this.#isAllowed || context.state !== "running") {
      this.#isAllowed = false;
      context.resume().then(() => (this.#isAllowed = true));
    }
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => context.suspend(), REST);
  }

  /** @param {Bytes} data @param {number} first @param {number} now */
  play(data, first, now) {
    const context = this.#context;
    if (!context || !this.#isOn) return;
    const offset = Math.round((context.currentTime + LATENCY) * RATE) - now;
    if (Math.abs(offset - this.#offset) > SLIP * RATE || !this.#playing.size) this.#offset = offset;
    const start = (first + this.#offset) / RATE;
    this.#stopFrom(start);
    if (!data.length) return;
    this.#wake(context);
    const samples = new Int16Array(data.buffer);
    const buffer = context.createBuffer(1, samples.length, RATE);
    const levels = buffer.getChannelData(0);
    for (let at = 0; at < samples.length; at++) levels[at] = samples[at] / 32768;
    const part = { node: new AudioBufferSourceNode(context, { buffer }), end: start + buffer.duration };
    part.node.onended = () => this.#playing.delete(part);
    part.node.connect(context.destination);
    part.node.start(Math.max(start, context.currentTime), Math.max(0, context.currentTime - start));
    this.#playing.add(part);
  }

  /** @param {number} time */
  #stopFrom(time) {
    for (const part of this.#playing) {
      if (part.end > time + 0.5 / RATE) {
        part.end = time;
        part.node.stop(Math.max(time, 0));
      }
    }
  }
}
