# Defaults for `theme_config` in the site's settings.
accent: "#0b6e5a"
