// Draws with Mermaid, and again when the colour scheme changes. A diagram that cannot be drawn keeps its source.
(() => {
  "use strict";
  const library = document.createElement("script");
  library.src = document.currentScript.dataset.library;
  const sources = [...document.querySelectorAll(".mermaid")].map((box) => [box, box.textContent]);
  for (const [box] of sources) box.tabIndex = 0;
  let drawn = 0;

  async function draw() {
    const theme = document.documentElement.dataset.scheme === "dark" ? "dark" : "neutral";
    mermaid.initialize({ startOnLoad: false, suppressErrorRendering: true, theme });
    for (const [box, source] of sources) {
      try {
        box.innerHTML = (await mermaid.render("diagram-" + drawn++, source)).svg;
        box.dataset.processed = "true";
      } catch (error) {
        console.error(error);
      }
    }
  }

  library.onload = () => {
    let drawing = draw();
    document.addEventListener("schemechange", () => (drawing = drawing.then(draw)));
  };
  document.head.append(library);
})();
