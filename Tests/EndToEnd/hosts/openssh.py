"""OpenSSH's sshd, serving SFTP to the current user."""

import os
import pwd
import secrets
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from .host import LOOPBACK, Host, free_port, running

SERVERS = Path(__file__).resolve().parents[3] / ".build/servers"
SSHD = str(SERVERS / "usr/sbin/sshd")
# Since OpenSSH 9.8, sshd hands each connection to further programs.
HELPERS = {
    "SshdSessionPath": SERVERS / "usr/lib/openssh/sshd-session",
    "SshdAuthPath": SERVERS / "usr/lib/openssh/sshd-auth",
}
# An account in a private password database. See `account_environment`.
USER = "blogger"


def make_key(path: Path, kind: str = "ed25519", passphrase: str = "") -> str:
    """Writes a key pair and gives its public half."""
    subprocess.run(["ssh-keygen", "-q", "-t", kind, "-N", passphrase, "-C", "", "-f", path], check=True)
    return path.with_suffix(".pub").read_text().strip()


def account_environment(scratch: Path, home: Path, password: str) -> dict[str, str]:
    """Makes sshd, and nothing else, see an account with the current user's id and `password`."""
    libraries = sorted(Path("/usr/lib").glob("*/libnss_wrapper.so"))
    if not libraries:
        raise RuntimeError("libnss-wrapper is not installed")
    hashed = subprocess.check_output(["openssl", "passwd", "-6", "-stdin"], input=password, text=True).strip()
    nobody = pwd.getpwnam("nobody")
    files = {
        "passwd": f"{USER}:{hashed}:{os.getuid()}:{os.getgid()}::{home}:/bin/sh\n"
        f"sshd:*:{nobody.pw_uid}:{nobody.pw_gid}::/:/bin/false\n",
        "group": f"{USER}:x:{os.getgid()}:\n",
    }
    for name, text in files.items():
        (scratch / name).write_text(text)
    return {"LD_PRELOAD": str(libraries[0])} | {f"NSS_WRAPPER_{name.upper()}": str(scratch / name) for name in files}


def pam_environment(scratch: Path, password: str) -> dict[str, str]:
    """Makes a program that preloads pam_wrapper ask for `password` as sshd's PAM service."""
    module = min(Path("/usr/lib").glob("*/pam_wrapper/pam_matrix.so"))
    (scratch / "accounts").write_text(f"{USER}:{password}:sshd\n")
    (scratch / "pam").mkdir()
    rule = f"required {module} passdb={scratch}/accounts\n"
    (scratch / "pam/sshd").write_text(f"auth {rule}account {rule}session {rule}")
    return {"PAM_WRAPPER": "1", "PAM_WRAPPER_SERVICE_DIR": str(scratch / "pam")}


@contextmanager
def openssh(
    root: Path,
    login: Literal["ed25519", "rsa", "passphrase", "password", "keyboard-interactive"] = "ed25519",
    sftp_options: str = "",
    directives: str = "",
    password: str = "",
) -> Iterator[Host]:
    """Serves `root` with a umask of 077. The login starts in `root` but is not confined to it.

    `directives` outrank the rest of sshd's configuration. `password` takes the place of a random one.
    """
    uses_key = login not in ("password", "keyboard-interactive")
    with tempfile.TemporaryDirectory(prefix="sshd-") as folder:
        scratch, port, secret = Path(folder), free_port(), password or secrets.token_hex(12)
        kind = "rsa" if login == "rsa" else "ed25519"
        (scratch / "known_hosts").write_text(f"[{LOOPBACK}]:{port} {make_key(scratch / 'host', kind)}\n")
        make_key(scratch / "client", kind, secret if login == "passphrase" else "")
        environment = account_environment(scratch, root, secret)
        if login == "keyboard-interactive":
            environment |= pam_environment(scratch, secret)
            environment["LD_PRELOAD"] += " libpam_wrapper.so"
            directives += "\nUsePAM yes"
        directives += "".join(f"\n{name} {path}" for name, path in HELPERS.items() if path.exists())
        # It also shuts out an address that has failed to log in, as tests do on purpose.
        if HELPERS["SshdSessionPath"].exists():
            directives += "\nPerSourcePenalties no"
        (scratch / "config").write_text(
            f"{directives}\n"
            f"ListenAddress {LOOPBACK}:{port}\nHostKey {scratch}/host\nAuthorizedKeysFile {scratch}/client.pub\n"
            f"AuthenticationMethods {'publickey' if uses_key else login}\n"
            "PidFile none\nStrictModes no\nUsePAM no\nPermitRootLogin yes\nDisableForwarding yes\nPermitTTY no\n"
            f"Subsystem sftp internal-sftp\nForceCommand internal-sftp -u 077 {sftp_options}\n"
        )
        variables = [f"{name}={value}" for name, value in environment.items()]
        command = ["env", *variables, SSHD, "-D", "-e", "-f", str(scratch / "config")]
        if os.geteuid() == 0:
            # As root, sshd insists on this empty folder, and a container allows no private mount for it.
            os.makedirs("/run/sshd", mode=0o755, exist_ok=True)
        target: dict[str, object] = {"type": "sftp", "host": LOOPBACK, "port": port, "user": USER}
        target |= {"known_hosts": str(scratch / "known_hosts")}
        if uses_key:
            target["identity_file"] = str(scratch / "client")
        with running(command, port, scratch / "log"):
            yield Host(root, target, "" if login in ("ed25519", "rsa") else secret)
