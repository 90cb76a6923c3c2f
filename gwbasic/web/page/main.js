// Starts the worker, and connects the parts of the page to it.
import { showProgress, stop, uncover } from "./cover.js";
import { byId } from "./dom.js";
import { CAN_SUSPEND, download, HOME, prepare } from "./download.js";
import { Drive, fetchBytes, toBase64 } from "./drive.js";
import { Files } from "./files.js";
import { showGallery } from "./gallery.js";
import { followCursor, listenToKeys, startTyping, takeFocus } from "./keyboard.js";
import { newMailbox, sender } from "./mailbox.js";
import { dismiss, dismissError, notify } from "./notices.js";
import { Screen } from "./screen.js";
import { Share } from "./share.js";
import { Speaker } from "./speaker.js";
import { clickOnTaps, TouchKeys } from "./touch.js";

const UNSUPPORTED =
  "This browser can't run pybasic here. It needs a recent Chrome, Edge, Firefox or Safari, and https.";
const FIRST_VISIT = "Getting ready. Only the first visit takes this long…";

const source = `<!doctype html>${document.documentElement.outerHTML}`;
/** @type {Settings} */
const settings = JSON.parse(byId("settings").textContent);
const link = location.hash.slice(1);
const bundled = link
  ? undefined
  : settings.gallery.find(({ name }) => name === new URLSearchParams(location.search).get("run"));

function switchFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  // The lock lets a tap on Esc reach the program, where there is one.
  else
    document
      .querySelector("main")
      ?.requestFullscreen()
      .then(() => /** @type {any} */ (navigator).keyboard?.lock(["Escape"]))
      .catch(() => {});
}

/** @param {Send} send */
function connectControls(send) {
  listenToKeys(send, switchFullScreen);
  byId("break").onclick = () => send({ kind: "break" });
  byId("restart").onclick = byId("again").onclick = () => send({ kind: "restart", runs: true });
  byId("prompt").onclick = () => send({ kind: "restart", runs: false });
  byId("full-screen").onclick = switchFullScreen;
  byId("dismiss").onclick = dismiss;
  // The keys stay the PC's, whatever is clicked.
  document.onmousedown = ({ target }) => target instanceof Element && Boolean(target.closest("dialog, #notice-text"));
  document.onclick = () => String(getSelection()).trim() || takeFocus();
  for (const dialog of document.querySelectorAll("dialog")) dialog.onclose = takeFocus;
  takeFocus();
}

/** @param {Worker} worker @param {Send} send @param {Drive} drive */
function connect(worker, send, drive) {
  const [screen, speaker, touchKeys] = [new Screen(send), new Speaker(), new TouchKeys(send)];
  const [files, share] = [new Files(drive, send), new Share(drive, send)];
  connectControls(send);
  let hasCursor = false;
  byId("screen").onclick = (event) => hasCursor && event.pointerType !== "mouse" && startTyping();
  worker.onerror = () => stop(UNSUPPORTED);
  worker.onmessage = (/** @type {MessageEvent<ToPage>} */ { data: message }) => {
    switch (message.kind) {
      case "progress":
        return showProgress(FIRST_VISIT, (1 + message.fraction) / 2);
      case "picture":
        return screen.show(message);
      case "palette":
        return screen.setPalette(message.data, message.border);
      case "sound":
        return speaker.play(message.data, message.first, message.now);
      case "screen text":
        hasCursor = message.has_cursor;
        followCursor(message.cursor_at);
        return byId("screen-text").replaceChildren(message.text);
      case "notice":
        return notify(message.text, message.is_error);
      case "link":
        return share.show(message.name, message.link, message.text);
      case "program":
        touchKeys.suit(message.keys, message.large);
        return share.suit(message.is_bundled, message.hint);
      case "disk":
        drive.change(message.changes).catch((error) => notify(`drive C: can't be kept in this browser: ${error}`));
        return files.refresh();
      case "started":
        uncover();
        return dismissError();
      case "ended":
        byId("ended").hidden = false;
        byId("again").hidden = !message.has_program;
        byId("prompt").hidden = message.is_at_prompt;
        return dismissError();
      case "bad link":
      case "failed":
        worker.onmessage = null;
        worker.terminate();
        if (message.kind === "bad link") return stop(message.text, "leave");
        return stop(`pybasic has stopped.\n${message.text}`, "retry");
    }
  };
}

/** Whether the user has done with the last stop, by entering or clearing a line. @param {ToPython} message */
function movesOn(message) {
  if (message.kind === "key") return message.down && ["Enter", "Escape", "F2"].includes(message.key);
  return (message.kind === "text" || message.kind === "paste") && /[\r\n]/.test(message.text);
}

async function start() {
  if (link || bundled) byId("home").classList.add("back");
  else showGallery(settings);
  if (bundled) document.title = byId("home").textContent = bundled.title;
  clickOnTaps();
  byId("full-screen").hidden = !document.fullscreenEnabled;
  if (!(await prepare().catch(() => false))) return stop(UNSUPPORTED);
  await download(settings.downloads, source, (fraction) =>
    showProgress(`Loading… ${Math.min(100, Math.round(100 * fraction))}%`, fraction / 2),
  );
  showProgress("Starting…");
  const drive = new Drive();
  const [program] = await Promise.all([
    settings.program ? fetchBytes(settings.app + settings.drive[settings.program]).then(toBase64) : "",
    link || drive.open(settings), // a stranger's program never meets the visitor's files
  ]);
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const mailbox = CAN_SUSPEND ? undefined : newMailbox();
  /** @type {Boot} */
  const boot = {
    pyodide: Object.fromEntries(
      Object.entries(settings.pyodide).map(([name, address]) => [name, new URL(address, HOME).href]),
    ),
    archive: new URL("pybasic.bin", import.meta.url).href,
    store: `pybasic snapshot ${HOME}`,
    disk: drive.entries,
    site: { program, words: settings.words, options: settings.options },
    link,
    bundled: bundled?.name ?? "",
    mailbox,
  };
  worker.postMessage(boot);
  const sendLine = sender(worker, mailbox);
  /** @type {Send} */
  const send = (message) => {
    if (movesOn(message)) {
      dismissError();
      if (byId("prompt").hidden) byId("ended").hidden = true;
    }
    sendLine(`${JSON.stringify(message)}\n`);
  };
  connect(worker, send, drive);
  if (!link && !drive.isLasting)
    notify("this browser keeps no files for the page, so drive C: lasts only until you leave");
}

if ("WebAssembly" in globalThis && "HTMLDialogElement" in globalThis && CSS.supports("width: 1cqw")) {
  document.body.dataset.supported = "";
  addEventListener("hashchange", () => location.reload());
  start().catch((error) => stop(error.message, "retry"));
}
