// Opens a gallery's pictures, or those of a text that zoom, in a dialog. Without this script each one is a link to its file.
document.addEventListener("click", (event) => {
  const opener = event.target.closest?.(".gallery > a[data-picture], a.zoom");
  if (!opener || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || !window.HTMLDialogElement) return;
  event.preventDefault();
  const gallery = opener.closest(".gallery, .prose");
  const links = [...gallery.querySelectorAll(opener.matches(".zoom") ? "a.zoom" : "a[data-picture]")];
  const dialog = document.createElement("dialog");
  const caption = document.createElement("p");
  let picture = new Image();
  let index = links.indexOf(opener);

  function move(step) {
    index = (index + step + links.length) % links.length;
    const link = links[index];
    const { alt, title } = link.querySelector("img");
    // A new element, so that the last picture does not stay under the next one's caption while that loads.
    const next = Object.assign(new Image(), { src: link.href, alt: alt || link.getAttribute("aria-label") });
    picture.replaceWith(next);
    picture = next;
    caption.textContent = [title || alt, `${index + 1} / ${links.length}`].filter(Boolean).join(" · ");
    dialog.setAttribute("aria-label", picture.alt);
  }

  function addButton(name, sign, action) {
    const button = Object.assign(document.createElement("button"), { name, textContent: sign, onclick: action });
    button.setAttribute("aria-label", gallery.dataset[name]);
    dialog.append(button);
  }

  dialog.className = "lightbox";
  caption.setAttribute("aria-live", "polite");
  addButton("close", "×", () => dialog.close());
  dialog.append(picture, caption);
  if (links.length > 1) {
    addButton("previous", "‹", () => move(-1));
    addButton("next", "›", () => move(1));
  }
  dialog.onclick = ({ target }) => { if (target === dialog) dialog.close(); };
  dialog.onclose = () => {
    dialog.remove();
    opener.focus();
  };
  dialog.onkeydown = (press) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[press.key];
    if (!step || press.altKey || press.metaKey) return;
    press.preventDefault();
    move(step);
  };
  move(0);
  document.body.append(dialog);
  dialog.showModal();
});
