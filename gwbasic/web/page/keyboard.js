// The real keyboard, a phone's keyboard and the clipboard, all through one unseen text field.
import { byId } from "./dom.js";

const PADDING = "    "; // for a phone's Backspace to delete
const [RIGHT_SHIFT, LEFT_SHIFT, CTRL, ALT, NUM_LOCK, CAPS_LOCK] = [1, 2, 4, 8, 32, 64]; // as in the PC's BIOS
const field = byId("typing", HTMLTextAreaElement);

export function takeFocus() {
  if (document.activeElement !== field && !document.querySelector("dialog[open]")) field.focus({ preventScroll: true });
}

/** Brings up a phone's keyboard. */
export function startTyping() {
  field.blur();
  setTyping(true);
  takeFocus();
}

/** @param {boolean} isTyping */
function setTyping(isTyping) {
  field.inputMode = isTyping ? "text" : "none";
  document.body.classList.toggle("typing", isTyping);
}

/** The field keeps to the cursor's line, so that a phone's keyboard doesn't hide that. @param {number} fraction */
export function followCursor(fraction) {
  field.style.top = `${100 * fraction}%`;
  revealCursor();
}

function revealCursor() {
  if (field.inputMode === "text") field.scrollIntoView({ block: "nearest" });
}

/** @param {Send} send @param {() => void} switchFullScreen */
export function listenToKeys(send, switchFullScreen) {
  let shift = LEFT_SHIFT;
  let written = PADDING;
  let isDead = false;

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, code } = event;
    const down = event.type === "keydown";
    if (down) isDead = key === "Dead" || (isDead && event.isComposing);
    if (event.isComposing || ["Dead", "Process", "Unidentified", undefined].includes(key)) return;
    if (down && isForTheBrowser(event)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (down && key === "Enter" && event.altKey) return switchFullScreen();
    if (down && key === "Escape" && event.shiftKey) return byId("break").focus();
    if (key === "Shift") shift = code === "ShiftRight" ? RIGHT_SHIFT : LEFT_SHIFT;
    const isAltGr = event.getModifierState("AltGraph") || (event.altKey && /^[@#[\]{}\\|~]$/.test(key));
    const shifts =
      (event.shiftKey ? shift : 0) |
      (event.ctrlKey && !isAltGr ? CTRL : 0) |
      (event.altKey && !isAltGr ? ALT : 0) |
      (event.getModifierState("NumLock") ? NUM_LOCK : 0) |
      (event.getModifierState("CapsLock") ? CAPS_LOCK : 0);
    send({ kind: "key", key, code, down, shifts });
  }

  /** A phone's keyboard may rewrite what it has written, so the field is compared with what has been sent. */
  function onInput(/** @type {boolean} */ isComposing) {
    if (isComposing && isDead) return;
    const text = field.value;
    let same = 0;
    while (same < text.length && text[same] === written[same]) same++;
    const change = "\b".repeat(written.length - same) + text.slice(same).replaceAll("\n", "\r");
    if (change)
      send({
        kind: text.length - same > 30 ? "paste" : "text",
        text: change.replace(/[“”]/g, '"').replace(/[‘’]/g, "'"),
      });
    if (!isComposing) field.value = PADDING;
    written = field.value;
  }

  field.value = PADDING;
  field.onkeydown = field.onkeyup = onKey;
  field.oninput = (event) => onInput(/** @type {InputEvent} */ (event).isComposing);
  field.addEventListener("compositionend", () => onInput(false));
  field.onpaste = (event) => {
    event.preventDefault();
    send({ kind: "paste", text: event.clipboardData?.getData("text/plain") ?? "" });
  };
  field.oncopy = (event) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", byId("screen-text").textContent.trimEnd());
  };
  addEventListener("resize", revealCursor);
  field.onblur = () => setTyping(false);
  const report = () => setTimeout(() => send({ kind: "focus", focused: isHeard() }));
  for (const type of ["focus", "blur", "visibilitychange"]) addEventListener(type, report, true);
}

function isHeard() {
  return document.hasFocus() && !document.hidden && !document.querySelector("dialog[open]");
}

/** Pasting, copying, and a Mac's Command key. @param {KeyboardEvent} event */
function isForTheBrowser({ key, code, ctrlKey, shiftKey, altKey, metaKey }) {
  return (
    metaKey ||
    (ctrlKey && !altKey && (key > "~" ? code === "KeyV" : /^v$/i.test(key))) ||
    (key === "Insert" && (shiftKey || ctrlKey))
  );
}
