// Loads the comment service when the reader comes near the end of the post.
(() => {
  "use strict";
  const { service, options: json } = document.currentScript.dataset;
  const options = JSON.parse(json);
  const section = document.currentScript.parentElement;
  const scheme = () => document.documentElement.dataset.scheme ?? "light";
  const lang = document.body.lang;

  function load(src, data = {}) {
    const script = Object.assign(document.createElement("script"), { src });
    Object.assign(script.dataset, data);
    return section.appendChild(script);
  }

  const services = {
    giscus() {
      const data = { lang: lang.startsWith("zh") ? lang : lang.split("-")[0], theme: scheme() };
      for (const [key, value] of Object.entries(options)) {
        if (value !== null) data[key.replace(/[_-](.)/g, (_, letter) => letter.toUpperCase())] = typeof value === "boolean" ? +value : value;
      }
      load("https://giscus.app/client.js", data);
      document.addEventListener("schemechange", () => {
        const message = { giscus: { setConfig: { theme: options.theme ?? scheme() } } };
        section.querySelector("iframe")?.contentWindow.postMessage(message, "https://giscus.app");
      });
    },
    disqus() {
      // The identifier is the one that NexT gives, so a moved blog keeps its threads.
      window.disqus_config = function () {
        Object.assign(this.page, { url: options.url, identifier: decodeURIComponent(options.path) });
      };
      load(`https://${options.shortname}.disqus.com/embed.js`);
      document.addEventListener("schemechange", () => window.DISQUS?.reset({ reload: true, config: window.disqus_config }));
    },
    twikoo() {
      load(options.script).onload = () => window.twikoo.init({ el: "#twikoo", envId: options.env_id, region: options.region ?? undefined, lang });
    },
  };

  const watcher = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    watcher.disconnect();
    services[service]();
  }, { rootMargin: "600px" });
  watcher.observe(section);
})();
