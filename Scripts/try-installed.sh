#!/bin/bash
# Usage: try-installed.sh
# Runs init, new, build, serve, deploy and import in a new folder, with the apus on PATH and a named time zone.
# It needs only bash and coreutils, so it also runs in a minimal Debian root.
set -euo pipefail

work="$(mktemp -d)"
trap '[[ -z ${server:-} ]] || kill "$server"; rm -rf "$work"' EXIT
trap 'echo "Failed: $BASH_COMMAND" >&2' ERR
cd "$work"
export TZ=Asia/Shanghai

apus init blog
cd blog
grep -q '^timezone: Asia/Shanghai$' site.yml
apus new "绿茶"
printf -- '---\ntitle: Late\ndate: 2024-05-17T20:30:00Z\n---\n```swift\nlet tea = 1\n```\n' >content/posts/late.md
apus build --strict
grep -q '2024-05-18T04:30:00+08:00' public/2024/05/18/late/index.html
grep -q '绿茶' public/index.html

exec 3< <(exec apus serve --port 0)
server=$!
read -r -t 30 line <&3
[[ $line =~ 127.0.0.1:([0-9]+) ]]
exec 4<>"/dev/tcp/127.0.0.1/${BASH_REMATCH[1]}"
printf 'GET /2024/05/18/late/ HTTP/1.0\r\nHost: localhost\r\n\r\n' >&4
[[ $(cat <&4) == *'200 OK'*'<title>Late'* ]]

printf 'type: folder\nremote: ../www\n' >deploy/trial.yml
apus deploy trial
diff -r -x .apus public ../www

cd "$work"
mkdir -p jekyll/_posts
echo 'title: Old' >jekyll/_config.yml
printf -- '---\ntitle: Oolong\n---\nWords.\n' >jekyll/_posts/2020-05-17-oolong.md
apus import jekyll from-jekyll
apus build --site from-jekyll
grep -q Oolong from-jekyll/public/2020/05/17/oolong.html
cat >export.xml <<'XML'
<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:wp="http://wordpress.org/export/1.2/">
<channel><title>Old</title><link>https://example.com</link><wp:wxr_version>1.2</wp:wxr_version>
<item><title>乌龙</title><link>https://example.com/oolong/</link><content:encoded>Caf&amp;eacute;</content:encoded>
<wp:post_id>1</wp:post_id><wp:post_date>2020-05-17 09:30:00</wp:post_date><wp:post_name>oolong</wp:post_name>
<wp:status>publish</wp:status><wp:post_type>post</wp:post_type></item></channel></rss>
XML
apus import export.xml from-wordpress
apus build --site from-wordpress
grep -q 乌龙 from-wordpress/public/oolong/index.html
echo "apus at $(command -v apus) works."
