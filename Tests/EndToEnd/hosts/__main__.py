"""Serves a folder for the Swift tests: `python3 -m hosts KIND FOLDER`, where KIND is a key of SERVERS or `s3`.

For S3 it serves a copy. Prints one line of JSON that describes the host, and runs until standard input closes.
"""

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


def announce(description: dict[str, object]) -> None:
    print(json.dumps(description), flush=True)
    sys.stdin.read()


def main(protocol: str, folder: str) -> None:
    if protocol == "s3":
        with s3() as bucket:
            for file in filter(Path.is_file, Path(folder).rglob("*")):
                bucket.request("PUT", str(file.relative_to(folder)), file.read_bytes())
            announce({"host": LOOPBACK, "port": bucket.port, "user": bucket.access_key, "password": bucket.secret_key})
        return
    with SERVERS[protocol](Path(folder)) as host:
        announce(host.target | {"password": host.password})


main(*sys.argv[1:])
