"""dnsmasq with no upstream: it knows the records it is given, and refuses names outside its zones."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from .host import LOOPBACK, free_port, running


@contextmanager
def dnsmasq(folder: Path, zones: Sequence[str], records: Sequence[str]) -> Iterator[str]:
    """Yields the address. `records` are lines of dnsmasq's configuration; their TTL is 300 unless they give one."""
    port = free_port()
    lines = ["no-resolv", "no-hosts", "bind-interfaces", f"listen-address={LOOPBACK}", f"port={port}", "local-ttl=300"]
    config = folder / "dnsmasq.conf"
    config.write_text("\n".join([*lines, *(f"local=/{zone}/" for zone in zones), *records]) + "\n")
    # --no-daemon also keeps the user and writes no pid file.
    with running(["/usr/sbin/dnsmasq", "--no-daemon", f"--conf-file={config}"], port, folder / "dnsmasq.log"):
        yield f"{LOOPBACK}:{port}"
