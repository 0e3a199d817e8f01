# Defaults for `theme_config` in the site's settings.

# Any colour will do: links get a shade of it that is readable in light and in dark.
accent: "#0b6e5a"

# Names and addresses, such as `About: /about/`. When empty: the archives, and the categories and tags if there are any.
menu:

# Links in the footer, such as `GitHub: https://github.com/you`.
social:

# The address of the icon in the browser's tab.
favicon:

# The address of a style sheet of your own, or a list of them.
custom_css:

# HTML for the end of <head>, and for the footer.
head:
footer:

# A Chinese ICP filing number, such as 京ICP备00000000号. The footer links it to the ministry's site.
icp:

# A table of contents for posts and pages with two headings or more. `toc: false` in front matter hides one.
toc: true

# Fill in one service. Posts then take comments unless they say `comments: false`, and pages if they say `comments: true`.
comments:
  giscus:
    # https://giscus.app gives these four.
    repo:
    repo_id:
    category:
    category_id:
    mapping: pathname
  disqus:
    shortname:
  twikoo:
    env_id:
    region:
    script: https://cdn.jsdelivr.net/npm/twikoo@1.6.44/dist/twikoo.all.min.js
  # The HTML of any other service.
  snippet:

# Loaded only by pages with math or diagrams. To serve them yourself, name a folder of the site, such as /katex/, that
# holds katex.min.js, katex.min.css and fonts/, or mermaid.min.js. `false` loads nothing.
katex: &katex https://cdn.jsdelivr.net/npm/katex@0.16.22/dist/
mermaid: &mermaid https://cdn.jsdelivr.net/npm/mermaid@11.12.0/dist/

# The same addresses, for a site whose `katex` or `mermaid` holds another theme's settings.
cdn:
  katex: *katex
  mermaid: *mermaid

# The number of columns, and the gap between pictures in pixels.
gallery:
  columns: 3
  gap: 8
