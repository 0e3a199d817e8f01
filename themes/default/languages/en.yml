archives: Archives
tags: Tags
categories: Categories
read_more: Read more
newer: Newer
older: Older
not_found: There is no page at this address
no_posts: Nothing has been published yet.
