# A folder on this machine stands in for a web host. See docs/deploying.md for FTP and SFTP.
type: folder
remote: .apus/local-host
