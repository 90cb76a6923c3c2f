// The touch keys: the arrows, those that suit the program, and all the others that a phone's keyboard lacks.
import { byId, make } from "./dom.js";
import { startTyping } from "./keyboard.js";

/** @typedef {[string, string]} Key its name in key events, and its label */

const ROOM = 15; // for keys of the usual size, three to a row
/** @type {Record<string, string>} */
const CAPS = {
  " ": "Space",
  Escape: "Esc",
  Cancel: "Break",
  Backspace: "⌫",
  Insert: "Ins",
  Delete: "Del",
  PageUp: "PgUp",
  PageDown: "PgDn",
  ArrowUp: "▲",
};
const FUNCTION_KEYS = Array.from({ length: 10 }, (_, index) => `F${index + 1}`);
const OTHERS = [
  [...FUNCTION_KEYS, "Tab", "Cancel", " ", "Enter", "Escape"],
  ["Insert", "Home", "PageUp", "Delete", "End", "PageDown", "Backspace", "Enter", "Escape"],
];

/**
 * A browser makes no click of a tap while another finger is down. Nor does Chromium for a second after a swipe on the
 * arrows or the screen, since it takes the tap as stopping a fling. So the page makes its own.
 */
export function clickOnTaps() {
  document.addEventListener("touchend", (event) => {
    if (!event.cancelable) return; // the finger has scrolled
    for (const { target, clientX, clientY } of event.changedTouches) {
      if (!(target instanceof Element) || target.closest("#file-list, #gallery")) continue; // these do fling
      const control = target.closest("button, a, canvas");
      if (control instanceof HTMLElement && control.contains(document.elementFromPoint(clientX, clientY))) {
        event.preventDefault();
        control.click();
      }
    }
  });
}

export class TouchKeys {
  /** @type {HTMLButtonElement[][]} */
  #pages = [];
  #page = 0;
  #suited = "";
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    for (const arrow of byId("arrows").querySelectorAll("button")) {
      this.#connect(arrow);
      // A thumb may roll from one arrow to another.
      arrow.addEventListener("pointerdown", ({ pointerId }) => arrow.releasePointerCapture(pointerId));
      arrow.onpointerenter = ({ buttons }) => this.#move(arrow, buttons > 0);
    }
    byId("type").onclick = startTyping;
    byId("more").onclick = () => this.#show((this.#page + 1) % this.#pages.length);
  }

  /** @param {Key[]} keys @param {number} large how many of the first share the top row */
  suit(keys, large) {
    if (String(keys) === this.#suited) return;
    this.#suited = String(keys);
    const own = keys.map(([key, label]) => this.#button(key, label));
    for (const button of own.slice(0, large)) button.className = "large";
    const first = own.splice(0, large ? large + ROOM - 3 : ROOM);
    const others = OTHERS.map((page) => page.map((key) => this.#button(key, "")));
    this.#pages = [first, own, ...others].filter((page) => page.length);
    this.#show(0);
  }

  /** @param {number} page */
  #show(page) {
    for (const held of byId("keys").querySelectorAll("button")) this.#move(held, false);
    this.#page = page;
    byId("keys").replaceChildren(...this.#pages[page]);
    byId("page").textContent = `${page + 1} of ${this.#pages.length}`;
  }

  /** It shows the key too, since that is what the program's own screen names. @param {string} key @param {string} label */
  #button(key, label) {
    const cap = CAPS[key] ?? (key.length > 1 ? key : key.toUpperCase());
    const small = label && label !== cap ? [make("small", {}, cap)] : [];
    const button = make("button", { ariaLabel: label || cap }, label || cap, ...small);
    button.dataset.key = key;
    return this.#connect(button);
  }

  /** @param {HTMLButtonElement} button */
  #connect(button) {
    button.onpointerdown = () => this.#move(button, true);
    button.onpointerup = button.onpointercancel = button.onpointerleave = () => this.#move(button, false);
    button.oncontextmenu = (event) => event.preventDefault();
    return button;
  }

  /** @param {HTMLButtonElement} button @param {boolean} down */
  #move(button, down) {
    if (button.classList.contains("held") === down) return;
    button.classList.toggle("held", down);
    this.#send({ kind: "key", key: button.dataset.key ?? "", code: "", down, shifts: 0 });
  }
}
