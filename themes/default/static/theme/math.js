// Typesets with KaTeX. The library loads on the side, so a host that cannot be reached holds nothing up and the TeX stays.
(() => {
  "use strict";
  const library = document.createElement("script");
  library.src = document.currentScript.dataset.library;
  library.onload = () => {
    const formulas = [...document.querySelectorAll(".math")].filter((element) => /^\s*\\[([]/.test(element.textContent));
    const macros = {};
    for (const formula of formulas) {
      const displayMode = formula.classList.contains("display");
      const options = { displayMode, macros, globalGroup: true, throwOnError: false, strict: false, errorColor: "var(--red)" };
      katex.render(formula.textContent.trim().slice(2, -2), formula, options);
    }
    // A formula wider than the text scrolls within itself, by keyboard too.
    const fit = () => {
      const isLong = (formula) => [...formula.querySelectorAll(".base, .katex-base")].some((part) => part.offsetWidth > formula.closest("p, li, td, div").clientWidth);
      const wide = formulas.filter((formula) => (formula.matches(".display") ? formula.scrollWidth > formula.clientWidth : isLong(formula)));
      for (const formula of wide) {
        formula.classList.toggle("long", !formula.matches(".display"));
        formula.tabIndex = 0;
      }
    };
    fit();
    document.fonts.addEventListener("loadingdone", fit);
    addEventListener("load", fit);
    addEventListener("resize", fit);
  };
  document.head.append(library);
})();
