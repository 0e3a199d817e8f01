"""A certificate, and a vsftpd that insists on TLS."""

import subprocess
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from .host import Host
from .vsftpd import vsftpd


def make_certificate(folder: Path, name: str = "IP:127.0.0.1") -> tuple[Path, Path]:
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    request = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName={name}"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    return key, certificate


def secure_vsftpd(
    www: Path, key: Path, certificate: Path, tls: str = "explicit", **options: Any
) -> AbstractContextManager[Host]:
    required = "ssl_enable allow_anon_ssl force_anon_logins_ssl force_anon_data_ssl require_ssl_reuse"
    options |= dict.fromkeys(required.split(), "YES") | {"implicit_ssl": "YES" if tls == "implicit" else "NO"}
    return vsftpd(www, rsa_cert_file=certificate, rsa_private_key_file=key, **options)
