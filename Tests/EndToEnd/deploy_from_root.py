"""Deploys by FTPS, SFTP or S3 with the apus in another root: `deploy_from_root.py ROOT KIND...`. Needs root.

The servers run outside that root, on loopback, so nothing is installed in it for them.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from conftest import read_tree
from hosts import openssh
from hosts.s3 import s3
from hosts.tls import make_certificate, secure_vsftpd


def deploy(root: Path, target: Mapping[str, object], secrets: Mapping[str, str]) -> dict[str, bytes]:
    """Deploys and verifies a new site, and gives its output. The files that the target names are copied in."""
    site = Path(tempfile.mkdtemp(dir=root / "tmp"))

    def apus(*arguments: str) -> None:
        command = ["/usr/sbin/chroot", str(root), "env", f"--chdir=/tmp/{site.name}", "apus", *arguments]
        subprocess.run(command, env={"PATH": "/usr/local/bin:/usr/bin", **secrets}, check=True)

    apus("init", ".")
    apus("new", "绿茶")
    files = {key: f"deploy/{key}" for key in ("ca_file", "identity_file", "known_hosts") if key in target}
    for key, name in files.items():
        shutil.copy(str(target[key]), site / name)
    (site / "deploy/production.yml").write_text(json.dumps({**target, **files}))
    apus("deploy")
    apus("verify")
    return read_tree(site / "public")


def arrives(root: Path, kind: str, scratch: Path) -> bool:
    www = scratch / "www"
    www.mkdir()
    if kind == "s3":
        with s3() as bucket:
            endpoint = f"http://127.0.0.1:{bucket.port}"
            keys = {"AWS_ACCESS_KEY_ID": bucket.access_key, "AWS_SECRET_ACCESS_KEY": bucket.secret_key}
            sent = deploy(root, {"type": "s3", "endpoint": endpoint, "bucket": bucket.name, "prefix": "blog"}, keys)
            return sent == bucket.files("blog/")
    if kind == "sftp":
        with openssh(www) as host:
            return deploy(root, host.target, {}) == read_tree(www)
    key, certificate = make_certificate(scratch)
    with secure_vsftpd(www, key, certificate) as host:
        target = host.target | {"type": kind, "ca_file": certificate}
        return deploy(root, target, {"APUS_PASSWORD": host.password}) == read_tree(www)


if __name__ == "__main__":
    for kind in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as folder:
            if not arrives(Path(sys.argv[1]), kind, Path(folder)):
                sys.exit(f"after the deploy by {kind}, the host differs from the output")
