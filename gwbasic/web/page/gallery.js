// The bundled programs, beside the prompt.
import { byId, make } from "./dom.js";

/** @param {Settings} settings */
export function showGallery({ gallery, app }) {
  const cards = gallery.map(({ name, title, blurb }) =>
    make(
      "a",
      { href: `?run=${name}` },
      make("img", { src: `${app}${name}.jpg`, alt: "" }),
      title,
      make("span", {}, blurb),
    ),
  );
  byId("gallery").replaceChildren(...cards);
  byId("gallery").hidden = !cards.length;
  // On a phone, using the PC makes room for the touch keys.
  for (const id of ["screen", "typing-keys", "open-files", "full-screen"])
    byId(id).addEventListener("click", () => byId("gallery").classList.add("passed"));
}
