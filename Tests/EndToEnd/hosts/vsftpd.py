"""vsftpd, running as the current user."""

import os
import pwd
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .host import LOOPBACK, Host, free_port, running

REPOSITORY = Path(__file__).resolve().parents[3]
PROGRAM = REPOSITORY / ".build/servers/usr/sbin/vsftpd"


@contextmanager
def vsftpd(root: Path, **options: object) -> Iterator[Host]:
    """Serves `root`, with `options` added to vsftpd.conf.

    A login that needs no system account has to be an anonymous one; vsftpd checks its password against a list.
    The login starts in `root` but is not confined to it.
    """
    if not PROGRAM.exists():
        raise RuntimeError("vsftpd is missing: run Scripts/unpack-servers.sh")
    with tempfile.TemporaryDirectory(prefix="vsftpd-") as folder:
        scratch, port, password = Path(folder), free_port(), secrets.token_hex(12)
        (scratch / "passwords").write_text(f"{password}\n")
        switched_on = (
            "listen run_as_launching_user anonymous_enable secure_email_list_enable write_enable "
            "anon_upload_enable anon_mkdir_write_enable anon_other_write_enable"
        )
        settings: dict[str, object] = dict.fromkeys(switched_on.split(), "YES")
        settings |= dict.fromkeys(["background", "seccomp_sandbox", "isolate", "isolate_network"], "NO")
        settings |= {"listen_address": LOOPBACK, "listen_port": port, "delay_failed_login": 0}
        settings |= {"anon_root": root, "anon_world_readable_only": "NO", "anon_umask": "022"}
        settings |= {"ftp_username": pwd.getpwuid(os.getuid()).pw_name}
        settings |= {"email_password_file": scratch / "passwords"} | options
        (scratch / "config").write_text("".join(f"{key}={value}\n" for key, value in settings.items()))
        with running([str(PROGRAM), str(scratch / "config")], port, scratch / "log"):
            yield Host(root, {"type": "ftp", "host": LOOPBACK, "port": port, "user": "ftp"}, password)
