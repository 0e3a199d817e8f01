title: apus notes
subtitle: A sample blog, built by the program that it describes
description: Notes on writing and publishing a static blog, in English and Chinese.
author: The apus project
url: https://www.example.com
domains: [www.example.com, example.com]
languages:
  en:
  zh-CN:
    title: apus 笔记
    subtitle: 一个示例博客，由它所介绍的程序生成
    description: 关于写作和发布静态博客的笔记。
taxonomies: [series]
timezone: Asia/Shanghai
permalink: :year/:month/:day/:title/
per_page: 10
theme: default
theme_config:
  menu:
    archives: /archives/
    tags: /tags/
    about: /about/
