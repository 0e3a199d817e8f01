// Loads the comment service when the reader comes near the end of the post.
(() => {
  "use strict";
  const { service, options: json } = document.currentScript.dataset;
  // `thread` is the name that the service knows this page by. Without one, the path in the address bar is.
  const { thread, url, path, title, script, style, ...options } = JSON.parse(json);
  const key = thread ?? location.pathname;
  const section = document.currentScript.parentElement;
  const box = section.querySelector("div");
  const scheme = () => document.documentElement.dataset.scheme ?? "light";
  const onSchemeChange = (act) => document.addEventListener("schemechange", act);
  const tellFrame = (message, source) => section.querySelector("iframe")?.contentWindow.postMessage(message, new URL(source, location.href).origin);
  const lang = document.body.lang;
  const shortLang = lang.startsWith("zh") ? lang : lang.split("-")[0];

  function load(src, attributes = {}) {
    const element = Object.assign(document.createElement("script"), { src });
    for (const [name, value] of Object.entries(attributes)) {
      if (value != null) element.setAttribute(name, typeof value === "boolean" ? +value : value);
    }
    return new Promise((resolve) => (section.appendChild(element).onload = resolve));
  }

  function loadStyle(href) {
    if (href) document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  }

  const services = {
    giscus() {
      const source = script ?? "https://giscus.app/client.js";
      const given = { lang: shortLang, theme: scheme(), ...options, ...(thread && { mapping: "specific", term: thread }) };
      const attribute = (name) => "data-" + name.replace(/_|(?=[A-Z])/g, "-").toLowerCase();
      load(source, Object.fromEntries(Object.entries(given).map(([name, value]) => [attribute(name), value])));
      onSchemeChange(() => tellFrame({ giscus: { setConfig: { theme: options.theme ?? scheme() } } }, source));
    },
    disqus() {
      window.disqus_config = function () {
        Object.assign(this.page, { url, identifier: thread === undefined ? decodeURIComponent(path) : key, title });
      };
      load(script ?? `https://${options.shortname}.disqus.com/embed.js`);
      onSchemeChange(() => window.DISQUS?.reset({ reload: true, config: window.disqus_config }));
    },
    async twikoo() {
      await load(script);
      window.twikoo.init({ el: "#twikoo", envId: options.env_id, region: options.region ?? undefined, path: key, lang });
    },
    async waline() {
      await load(script);
      window.Waline.init({ el: box, serverURL: options.server, path: key, lang, dark: 'html[data-scheme="dark"]' });
    },
    async valine() {
      await load(script);
      const { app_id: appId, app_key: appKey, server: serverURLs, placeholder } = options;
      const given = Object.entries({ appId, appKey, serverURLs, placeholder }).filter(([, value]) => value != null);
      new window.Valine({ el: "#valine", path: key, lang: shortLang, ...Object.fromEntries(given) });
    },
    async artalk() {
      // An Artalk server holds the client of its own version.
      const folder = options.server.replace(/\/*$/, "/dist/");
      if (!style) loadStyle(folder + "Artalk.css");
      await load(script ?? folder + "Artalk.js");
      const isDark = () => scheme() === "dark";
      const artalk = window.Artalk.init({ el: box, server: options.server, site: options.site, pageKey: key, pageTitle: title, darkMode: isDark() });
      onSchemeChange(() => artalk.setDarkMode(isDark()));
    },
    utterances() {
      const source = script ?? "https://utteranc.es/client.js";
      const theme = () => options.theme ?? "github-" + scheme();
      // The service puts its frame beside the script, and its style sheet would size a box of this name.
      box.remove();
      load(source, { repo: options.repo, "issue-term": thread ?? options.issue_term, label: options.label, theme: theme(), crossorigin: "anonymous" });
      onSchemeChange(() => tellFrame({ type: "set-theme", theme: theme() }, source));
    },
    async gitalk() {
      await load(script);
      const { repo, owner, client_id: clientID, client_secret: clientSecret, proxy, labels } = options;
      const admin = [options.admin ?? owner].flat();
      const optional = { ...(proxy && { proxy }), ...(labels && { labels: [labels].flat() }) };
      new window.Gitalk({ repo, owner, admin, clientID, clientSecret, id: key, language: shortLang, ...optional }).render(box);
    },
    livere() {
      box.id = "lv-container";
      Object.assign(box.dataset, { id: "city", uid: options.uid });
      window.livereOptions = { refer: key };
      load(script ?? "https://cdn-city.livere.com/js/embed.dist.js");
    },
  };

  const watcher = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    watcher.disconnect();
    loadStyle(style);
    services[service]();
  }, { rootMargin: "600px" });
  watcher.observe(section);
})();
