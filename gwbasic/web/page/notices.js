// The strip under the screen. An error stays until it is dismissed, since its line is being edited. A note goes by itself.
import { byId, make } from "./dom.js";

const NOTE_TIME = 12000; // milliseconds
const MOST = 3;
const shown = byId("notice-text");

/** @param {string} text */
export function notify(text, isError = false) {
  if (isError) {
    dismissError();
    shown.prepend(make("div", { className: "error" }, ...marked(text)));
  } else {
    const note = shown.appendChild(make("div", { className: "note" }, text));
    setTimeout(() => note.remove(), NOTE_TIME);
  }
  if (shown.children.length > MOST) shown.querySelector(".note")?.remove();
}

/** A ^ under a line would lose its place when the line wraps, so the character is marked. @param {string} text */
function marked(text) {
  const [, before, line, spaces, after] = /^(.*?\n)([^\n]*)\n( *)\^(\n.*)?$/s.exec(text) ?? [];
  if (!line) return [text];
  const at = spaces.length;
  return [before + line.slice(0, at), make("mark", {}, line[at] ?? " "), line.slice(at + 1) + (after ?? "")];
}

export function dismiss() {
  shown.replaceChildren();
}

export function dismissError() {
  shown.querySelector(".error")?.remove();
}
