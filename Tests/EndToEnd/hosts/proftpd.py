"""ProFTPD, running as the current user."""

import grp
import os
import pwd
import secrets
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .host import LOOPBACK, Host, free_port, running

SERVERS = Path(__file__).resolve().parents[3] / ".build/servers"
USER = "blogger"
MODULES = SERVERS / "usr/lib/proftpd"
# Debian 12 has all but the last built in.
NEEDED_MODULES = ["delay", "ls", "xfer", "tls"]


@contextmanager
def proftpd(root: Path, *directives: str) -> Iterator[Host]:
    """Serves `root`, with `directives` added to proftpd.conf. The login starts in `root` but is not confined to it."""
    with tempfile.TemporaryDirectory(prefix="proftpd-") as folder:
        scratch, port, password = Path(folder), free_port(), secrets.token_hex(12)
        hashed = subprocess.check_output(["openssl", "passwd", "-6", "-stdin"], input=password, text=True).strip()
        (scratch / "passwd").touch(0o600)
        (scratch / "passwd").write_text(f"{USER}:{hashed}:{os.getuid()}:{os.getgid()}::{root}:/bin/sh\n")
        loads = [f"LoadModule mod_{name}.c\n" for name in NEEDED_MODULES if (MODULES / f"mod_{name}.so").exists()]
        (scratch / "config").write_text(
            f"ModulePath {MODULES.resolve()}\n{''.join(loads)}"
            f"DefaultAddress {LOOPBACK}\nSocketBindTight on\nPort {port}\nUseIPv6 off\nUseReverseDNS off\n"
            f"User {pwd.getpwuid(os.getuid()).pw_name}\nGroup {grp.getgrgid(os.getgid()).gr_name}\n"
            f"AuthOrder mod_auth_file.c\nAuthUserFile {scratch}/passwd\nRootLogin on\nRequireValidShell off\n"
            f"PidFile {scratch}/pid\nScoreboardFile {scratch}/scoreboard\nUseFtpUsers off\n"
            "DelayTable none\nControlsEngine off\nWtmpLog off\nTransferLog none\nAllowOverwrite on\n"
            + "".join(f"{directive}\n" for directive in directives)
        )
        command = [str(SERVERS / "usr/sbin/proftpd"), "--nodaemon", "-S", LOOPBACK, "-c", str(scratch / "config")]
        with running(command, port, scratch / "log"):
            yield Host(root, {"type": "ftp", "host": LOOPBACK, "port": port, "user": USER}, password)
