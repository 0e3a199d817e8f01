"""Serves a folder for the Swift tests: `python3 -m hosts KIND FOLDER`, where KIND is a key of SERVERS or `s3`.

Prints one line of JSON that describes the host, and runs until standard input closes. S3 serves a copy, and is slow to
start, so it also takes a further folder from each line of input and serves that under the `prefix` that it then prints.
"""

import itertools
import json
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from . import Host, openssh, proftpd, pureftpd, vsftpd
from .host import LOOPBACK
from .s3 import s3

SERVERS: dict[str, Callable[[Path], AbstractContextManager[Host]]] = {
    "ftp": vsftpd,
    "proftpd": lambda root: proftpd(root, "LoadModule mod_digest.c", "AllowStoreRestart on"),
    "pureftpd": lambda root: pureftpd(root, "-L", "50:5"),
    "sftp": openssh,
}


def serve_bucket(first: str) -> None:
    with s3() as bucket:
        login = {"host": LOOPBACK, "port": bucket.port, "user": bucket.access_key, "password": bucket.secret_key}
        for number, line in enumerate(itertools.chain([first], sys.stdin)):
            folder = Path(line.rstrip("\n"))
            prefix = f"copy{number}/" if number else ""
            for file in filter(Path.is_file, folder.rglob("*")):
                bucket.request("PUT", prefix + str(file.relative_to(folder)), file.read_bytes())
            print(json.dumps(login | {"prefix": prefix}), flush=True)


def main(protocol: str, folder: str) -> None:
    if protocol == "s3":
        return serve_bucket(folder)
    with SERVERS[protocol](Path(folder)) as host:
        print(json.dumps(host.target | {"password": host.password}), flush=True)
        sys.stdin.read()


main(*sys.argv[1:])
