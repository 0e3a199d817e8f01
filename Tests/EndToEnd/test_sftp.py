"""Logging in to OpenSSH: keys, the agent, passwords and host keys."""

import os
import pty
import select
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager

import pytest
from conftest import APUS, read_tree
from hosts import openssh
from hosts.openssh import make_key
from test_deploy import FILES, aim, deploy, secrets


@contextmanager
def on_terminal(site):
    """Runs a deploy on a terminal. Gives a function that waits for some text, types a reply, and gives the screen."""
    process, terminal = pty.fork()
    if process == 0:
        os.chdir(site.root)
        os.execve(APUS, [APUS, "deploy", "--no-build"], os.environ | secrets(site, TERM="xterm"))
    screen = b""

    def after(text, reply=""):
        nonlocal screen
        while text.encode() not in screen:
            assert select.select([terminal], [], [], 60)[0], screen
            screen += os.read(terminal, 4096)
        os.write(terminal, reply.encode())
        return screen.decode()

    try:
        yield after
    finally:
        os.kill(process, signal.SIGKILL)
        os.waitpid(process, 0)
        os.close(terminal)


@pytest.mark.parametrize(
    ("login", "variable"), [("rsa", "UNUSED"), ("password", "APUS_PASSWORD"), ("passphrase", "APUS_PASSPHRASE")]
)
def test_sftp_logs_in(site, www, login, variable):
    with openssh(www, login) as host:
        aim(site, host)
        if host.password:
            for wrong in ("", "wrong-horse"):
                said = site.run("deploy", "--no-build", status=1, env=secrets(site, **{variable: wrong}))
                assert "refused the login" in said and "wrong-horse" not in said
        site.run("deploy", "--no-build", env=secrets(site, **{variable: host.password}))
    assert read_tree(www) == FILES


def test_an_unknown_or_changed_host_key_is_refused(site, www, tmp_path):
    known_hosts = tmp_path / "known 100% hosts"
    with openssh(www) as host:
        aim(site, host, known_hosts=str(known_hosts))
        said = deploy(site, host, status=1)
        assert "is not trusted" in said and "SHA256:" in said
        known_hosts.write_text(f"[127.0.0.1]:{host.target['port']} {make_key(tmp_path / 'other')}\n")
        assert "the host key of 127.0.0.1 has changed" in deploy(site, host, status=1)
    assert not any(www.iterdir())


def test_a_terminal_is_asked_about_the_host_key_and_the_password(site, www):
    with openssh(www, "password") as host:
        aim(site, host, known_hosts="known_hosts")
        with on_terminal(site) as after:
            assert "SHA256:" in after("(yes/no", "yes\n")
            after("password: ", f"{host.password}\n")
            screen = after("Deployed")
    assert "% " in screen and host.password not in screen
    assert read_tree(www) == FILES
    assert "ssh-ed25519" in (site.root / "known_hosts").read_text()


def test_ctrl_c_at_a_prompt_stops_the_deploy(site, www):
    with openssh(www, "password") as host:
        aim(site, host)
        with on_terminal(site) as after:
            after("password: ", "\x03")
            after("the deploy was interrupted")
    assert not any(www.iterdir())


def test_a_terminal_can_decline_an_unknown_host_key(site, www):
    with openssh(www) as host:
        aim(site, host, known_hosts="known_hosts")
        with on_terminal(site) as after:
            after("(yes/no", "no\n")
            after("is not trusted")
    assert not any(www.iterdir()) and not (site.root / "known_hosts").exists()


def test_a_terminal_is_not_asked_about_a_changed_host_key(site, www, tmp_path):
    with openssh(www, "password") as host:
        site.write("known_hosts", f"[127.0.0.1]:{host.target['port']} {make_key(tmp_path / 'other')}\n")
        aim(site, host, known_hosts="known_hosts")
        with on_terminal(site) as after:
            screen = after("the host key of 127.0.0.1 has changed")
    assert "(yes/no" not in screen and not any(www.iterdir())


def test_a_terminal_is_asked_for_the_passphrase(site, www):
    with openssh(www, "passphrase") as host:
        aim(site, host)
        with on_terminal(site) as after:
            after("Enter passphrase", f"{host.password}\n")
            assert host.password not in after("Deployed")
    assert read_tree(www) == FILES


def test_the_agent_supplies_the_key(site, www):
    with openssh(www) as host, tempfile.TemporaryDirectory() as folder:
        key, env = host.target.pop("identity_file"), secrets(site, SSH_AUTH_SOCK=f"{folder}/agent")
        aim(site, host)
        with subprocess.Popen(["ssh-agent", "-D", "-a", env["SSH_AUTH_SOCK"]], stdout=subprocess.DEVNULL) as agent:
            try:
                while not os.path.exists(env["SSH_AUTH_SOCK"]):
                    assert agent.poll() is None
                    time.sleep(0.01)
                assert "refused the login" in site.run("deploy", "--no-build", status=1, env=env)
                subprocess.run(["ssh-add", "-q", key], env=os.environ | env, check=True)
                site.run("deploy", "--no-build", env=env)
            finally:
                agent.terminate()
    assert read_tree(www) == FILES
