title: apus notes
subtitle: A sample blog, built by the program that it describes
description: Notes on writing and publishing a static blog, in English and Chinese.
author: The apus project
url: https://www.example.com
domains: [www.example.com, example.com]
language: en
timezone: Asia/Shanghai
permalink: :year/:month/:day/:title/
per_page: 10
theme: default
theme_config:
  menu:
    archives: /archives/
    tags: /tags/
    about: /about/
