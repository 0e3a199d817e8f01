"""Pure-FTPd, which most cPanel hosts run, running as the current user."""

import os
import secrets
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .host import LOOPBACK, Host, free_port, running

SERVERS = Path(__file__).resolve().parents[3] / ".build/servers"
USER = "blogger"


@contextmanager
def pureftpd(root: Path, *options: str) -> Iterator[Host]:
    """Serves `root` and confines the login to it, with `options` added to the command line.

    `-x` forbids writing dot-names, `-X` reading them too, and `-G` renaming. `-L NAMES:DEPTH` sets where listings are
    cut, and `-n FILES:MEGABYTES` sets a quota.
    """
    with tempfile.TemporaryDirectory(prefix="pureftpd-") as folder:
        scratch, port, password = Path(folder), free_port(), secrets.token_hex(12)
        hashed = subprocess.check_output(["openssl", "passwd", "-1", "-stdin"], input=password, text=True).strip()
        (scratch / "passwd").write_text(f"{USER}:{hashed}:65534:65534::{root}/./::::::::::::\n")
        subprocess.run([SERVERS / "usr/bin/pure-pw", "mkdb", scratch / "users", "-f", scratch / "passwd"], check=True)
        command = [str(SERVERS / "usr/sbin/pure-ftpd"), "-S", f"{LOOPBACK},{port}", "-l", f"puredb:{scratch}/users"]
        command += ["-g", str(scratch / "pid"), "-f", "none", "-H", "-E", "-A", *options]
        # It insists on starting as root and becoming somebody else. The wrapper lets it believe that it has.
        command = ["env", "LD_PRELOAD=libuid_wrapper.so", "UID_WRAPPER=1", "UID_WRAPPER_ROOT=1", *command]
        if os.geteuid() != 0:
            command = ["unshare", "--map-root-user", *command]
        with running(command, port, scratch / "log"):
            yield Host(root, {"type": "ftp", "host": LOOPBACK, "port": port, "user": USER}, password)
