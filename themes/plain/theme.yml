# Defaults for `theme_config` in the site's settings.
width: 40em
