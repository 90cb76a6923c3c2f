// The PC's screen, and the mouse on it.
import { byId, make } from "./dom.js";

const ALMOST_ONE = 0.9999;
const SMOOTH_BELOW = 3; // a scale at which uneven pixels no longer show
const MOST_WAITING = 2;

/** @typedef {{ data: Bytes, width: number, height: number, top: number }} Picture the lines that have changed */

export class Screen {
  #canvas = byId("screen", HTMLCanvasElement);
  #source = make("canvas", { width: 640, height: 400 });
  #image = new ImageData(640, 400);
  #colours = new Uint32Array(256);
  /**
   * The PC's frames are not in step with the display's, so two may come between paintings. The second has the next.
   * @type {[Picture, Uint32Array][]}
   */
  #waiting = [];
  #unpainted = nothing(); // of the image
  #isDue = false;

  /** @param {Send} send */
  constructor(send) {
    new ResizeObserver(() => this.#fit()).observe(this.#canvas);
    /** @param {PointerEvent} event */
    const point = (event) => {
      if (event.type === "pointerdown") this.#canvas.setPointerCapture(event.pointerId);
      const box = this.#canvas.getBoundingClientRect();
      const [x, y] = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height].map((place) =>
        Math.min(Math.max(place, 0), ALMOST_ONE),
      );
      send({ kind: "pointer", x, y, buttons: event.buttons });
    };
    this.#canvas.onpointerdown = this.#canvas.onpointermove = this.#canvas.onpointerup = point;
    this.#canvas.onpointercancel = point;
    this.#canvas.oncontextmenu = (event) => event.preventDefault();
  }

  /** @param {Bytes} levels of red, green and blue @param {number[]} border */
  setPalette(levels, border) {
    this.#colours = new Uint32Array(256);
    const bytes = new Uint8Array(this.#colours.buffer).fill(255);
    for (let index = 0; 3 * index < levels.length; index++)
      bytes.set(levels.subarray(3 * index, 3 * index + 3), 4 * index);
    byId("stage").style.background = `rgb(${border})`;
  }

  /** @param {Picture} picture */
  show(picture) {
    this.#waiting.push([picture, this.#colours]);
    if (this.#waiting.length > MOST_WAITING) this.#takeNext();
    this.#paintSoon();
  }

  #takeNext() {
    const [{ data, width, height, top }, colours] = this.#waiting.splice(0, 1)[0];
    if (width !== this.#image.width || height !== this.#image.height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.#source, { width, height });
      this.#fit();
    }
    const pixels = new Uint32Array(this.#image.data.buffer, 4 * top * width);
    const box = this.#unpainted;
    for (let y = top, at = 0; at < data.length; y++) {
      for (let x = 0; x < width; x++, at++) {
        const colour = colours[data[at]];
        if (pixels[at] === colour) continue;
        pixels[at] = colour;
        if (x < box.left) box.left = x;
        if (x >= box.right) box.right = x + 1;
        if (y < box.top) box.top = y;
        if (y >= box.bottom) box.bottom = y + 1;
      }
    }
  }

  /** Pixels are enlarged a whole number of times, and then shrunk smoothly to fit: so they are both sharp and even. */
  #fit() {
    const [canvas, { width, height }] = [this.#canvas, this.#image];
    const scales = [canvas.clientWidth / width, canvas.clientHeight / height].map((scale) => scale * devicePixelRatio);
    const isLarge = Math.min(...scales) >= SMOOTH_BELOW;
    const [across, down] = scales.map((scale) => (isLarge ? 1 : Math.max(1, Math.ceil(scale))));
    Object.assign(canvas, { width: width * across, height: height * down });
    canvas.style.imageRendering = isLarge ? "pixelated" : "auto";
    this.#unpainted = { left: 0, top: 0, right: width, bottom: height };
    this.#paintSoon();
  }

  #paintSoon() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      if (this.#waiting.length) this.#takeNext();
      this.#paint();
      this.#isDue = false;
      if (this.#waiting.length) this.#paintSoon();
    });
  }

  #paint() {
    const { left, top, right, bottom } = this.#unpainted;
    const [width, height] = [right - left, bottom - top];
    const context = this.#canvas.getContext("2d", { alpha: false });
    this.#unpainted = nothing();
    if (!context || width <= 0) return;
    this.#source.getContext("2d")?.putImageData(this.#image, 0, 0, left, top, width, height);
    context.setTransform(this.#canvas.width / this.#image.width, 0, 0, this.#canvas.height / this.#image.height, 0, 0);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#source, left, top, width, height, left, top, width, height);
  }
}

function nothing() {
  return { left: Infinity, top: Infinity, right: 0, bottom: 0 };
}
