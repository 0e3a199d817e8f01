#!/bin/sh
# Usage: package.sh BINARY FOLDER
# Writes a Debian package and a tarball of apus to FOLDER. dpkg-shlibdeps works out the libraries that they need.
set -eu
umask 022

scripts="$(cd "$(dirname "$0")" && pwd)"
binary="$1"
mkdir -p "$2"
folder="$(cd "$2" && pwd)"
version="$("$binary" --version | cut -d ' ' -f 2)"
architecture="$(dpkg --print-architecture)"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT

root="$work/root"
ZSH_FOLDER=vendor-completions "$scripts/install.sh" "$binary" "$root/usr"
gzip -9n "$root/usr/share/man/man1/apus.1"
{
    cat "$scripts/../LICENSE"
    echo
    echo "The program contains the Swift runtime and Foundation (Apache License 2.0 with the Runtime Library Exception)"
    echo "and ICU (Unicode License). Its emoji names come from kyokomi/emoji (MIT License, copyright 2014 kyokomi)."
    echo "It contains toml++ (MIT License, copyright Mark Gillard, with a UTF-8 decoder copyright Bjoern Hoehrmann)."
} >"$root/usr/share/doc/apus/copyright"

# dpkg-shlibdeps runs only beside a debian/control, and takes a folder that holds DEBIAN for the package's root.
mkdir "$work/debian" "$root/DEBIAN"
touch "$work/debian/control"
libraries="$(cd "$work" && dpkg-shlibdeps -O root/usr/bin/apus)"
depends="${libraries#shlibs:Depends=}, tzdata"
cat >"$root/DEBIAN/control" <<CONTROL
Package: apus
Version: $version
Architecture: $architecture
Maintainer: ${MAINTAINER:-The apus project <apus@localhost>}
Installed-Size: $(du -sk "$root/usr" | cut -f 1)
Depends: $depends
Recommends: ca-certificates, git, openssh-client
Suggests: libvips-tools, sassc
Section: web
Priority: optional
Description: build a static blog and deploy it over FTP or SFTP
 apus turns a folder of Markdown into a blog, previews it, and puts it on an
 ordinary web host. It builds a Hexo blog as it stands and keeps its addresses.
CONTROL
(cd "$root" && find usr -type f | sort | xargs md5sum >DEBIAN/md5sums)
dpkg-deb --root-owner-group -Zxz -z1 --build "$root" "$folder/apus_${version}_$architecture.deb" >/dev/null

name="apus-$version-linux-$architecture"
"$scripts/install.sh" "$binary" "$work/$name"
cp "$root/usr/share/doc/apus/copyright" "$work/$name/share/doc/apus/"
echo "$depends" | sed 's/ ([^)]*)//g; s/, /\n/g' >"$work/$name/share/doc/apus/depends"
tar -C "$work" --owner=0 --group=0 --sort=name -czf "$folder/$name.tar.gz" "$name"
echo "Wrote $folder/apus_${version}_$architecture.deb and $folder/$name.tar.gz"
