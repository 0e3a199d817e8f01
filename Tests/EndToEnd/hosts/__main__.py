"""Serves a folder for the Swift tests: `python3 -m hosts ftp|sftp FOLDER`.

Prints one line of JSON that describes the host, and runs until standard input closes.
"""

import json
import sys
from pathlib import Path

from . import openssh, vsftpd


def main(protocol: str, folder: str) -> None:
    with vsftpd(Path(folder)) if protocol == "ftp" else openssh(Path(folder)) as host:
        print(json.dumps(host.target | {"password": host.password}), flush=True)
        sys.stdin.read()


main(*sys.argv[1:])
