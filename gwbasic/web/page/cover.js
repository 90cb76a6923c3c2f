// What covers the PC's screen while it does not run: the progress of loading, or why it has stopped.
import { byId } from "./dom.js";

const progress = byId("progress", HTMLProgressElement);

/** @param {string} text @param {number} [fraction] */
export function showProgress(text, fraction = progress.value || 1) {
  if (progress.hidden) return; // one download has failed, and the others go on
  byId("cover-text").textContent = text;
  progress.value = fraction;
}

export function uncover() {
  byId("cover").hidden = byId("ended").hidden = true;
  byId("controls").inert = false;
}

/** @param {string} text @param {"retry" | "leave"} [way] on from here */
export function stop(text, way) {
  byId("cover-text").textContent = text;
  byId("cover").hidden = false;
  progress.hidden = byId("controls").inert = byId("ended").hidden = true;
  if (way) byId(way).hidden = false;
}

byId("retry").onclick = () => location.reload();
