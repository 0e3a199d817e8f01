"""Real FTP and SFTP servers on loopback, for as long as a `with` block lasts. They set up no service."""

from .host import Host
from .openssh import openssh
from .proftpd import proftpd
from .pureftpd import pureftpd
from .relay import relayed
from .vsftpd import vsftpd

__all__ = ["Host", "openssh", "proftpd", "pureftpd", "relayed", "vsftpd"]
