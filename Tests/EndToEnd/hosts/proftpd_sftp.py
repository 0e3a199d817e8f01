"""ProFTPD's SFTP module, which gives checksums. `python3 -m hosts.proftpd_sftp FOLDER` works as `-m hosts` does."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .host import LOOPBACK, Host
from .openssh import make_key
from .proftpd import proftpd


@contextmanager
def proftpd_sftp(root: Path) -> Iterator[Host]:
    with tempfile.TemporaryDirectory(prefix="proftpd-sftp-") as folder:
        scratch = Path(folder)
        host_key = make_key(scratch / "host", "ecdsa")
        subprocess.run(["ssh-keygen", "-qp", "-m", "PEM", "-N", "", "-f", scratch / "host"], check=True, stdout=2)
        make_key(scratch / "client", "ecdsa")
        (scratch / "authorized").write_bytes(subprocess.check_output(["ssh-keygen", "-ef", scratch / "client.pub"]))
        keys = [f"SFTPHostKey {scratch}/host", f"SFTPAuthorizedUserKeys file:{scratch}/authorized"]
        with proftpd(root, "LoadModule mod_sftp.c", "SFTPEngine on", *keys) as host:
            (scratch / "known_hosts").write_text(f"[{LOOPBACK}]:{host.target['port']} {host_key}\n")
            files = {"identity_file": str(scratch / "client"), "known_hosts": str(scratch / "known_hosts")}
            yield Host(root, host.target | {"type": "sftp"} | files, "")


if __name__ == "__main__":
    with proftpd_sftp(Path(sys.argv[1])) as served:
        print(json.dumps(served.target | {"password": ""}), flush=True)
        sys.stdin.read()
