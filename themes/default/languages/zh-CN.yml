archives: 归档
tags: 标签
categories: 分类
read_more: 阅读全文
newer: 较新
older: 较早
not_found: 这个地址没有页面
no_posts: 还没有发布文章。
