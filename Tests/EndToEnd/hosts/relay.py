"""A link with a long round trip, in front of a server on loopback. Bandwidth and loss are not modelled."""

import asyncio
import re
import socket
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from .host import LOOPBACK, Host

PASSIVE_PORT = re.compile(rb"(?m)^(229 .*\|\|\|)(\d+)|^(227 .*,)(\d+),(\d+)")
Filter = Callable[[bytes], bytes]


@dataclass
class Link:
    """One connection. Nothing leaves its client before `ready_at`."""

    ready_at: float


class Relay:
    """Delays each chunk by half a round trip without stalling the next. Follows plain FTP's passive replies."""

    def __init__(self, round_trip: float, is_ftp: bool, from_client: Filter, from_server: Filter = bytes) -> None:
        self._round_trip = round_trip
        self._is_ftp = is_ftp
        self._from_client = from_client
        self._from_server = from_server
        # The loop holds its tasks only weakly.
        self._tasks: list[Future[None]] = []
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def expose(self, port: int, control: Link | None = None) -> int:
        """Gives a port that leads to `port`: for one connection only, if it belongs to an FTP `control` link."""
        listener = socket.create_server((LOOPBACK, 0))
        listener.setblocking(False)
        exposed: int = listener.getsockname()[1]
        self._tasks.append(asyncio.run_coroutine_threadsafe(self._accept(listener, port, control), self._loop))
        return exposed

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._stopping.wait())

    async def _accept(self, listener: socket.socket, port: int, control: Link | None) -> None:
        async with asyncio.TaskGroup() as connections:
            with listener:
                while True:
                    client, _ = await self._loop.sock_accept(listener)
                    connections.create_task(self._forward(client, port, control))
                    if control:
                        break

    async def _forward(self, client: socket.socket, port: int, control: Link | None) -> None:
        link = Link(time.monotonic() + self._round_trip)
        if control:
            # A real client would sit in connect() for a round trip before its next command.
            control.ready_at = link.ready_at

        def redirect(match: re.Match[bytes]) -> bytes:
            if match[1]:
                return b"%b%d" % (match[1], self.expose(int(match[2]), link))
            return b"%b%d,%d" % (match[3], *divmod(self.expose(int(match[4]) * 256 + int(match[5]), link), 256))

        def from_server(chunk: bytes) -> bytes:
            if control:
                return chunk
            return self._from_server(PASSIVE_PORT.sub(redirect, chunk) if self._is_ftp else chunk)

        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client_reader, client_writer = await asyncio.open_connection(sock=client)
        writers = [client_writer]
        try:
            await asyncio.sleep(self._round_trip * 1.5)  # SYN, SYN-ACK, ACK
            server_reader, server_writer = await asyncio.open_connection(LOOPBACK, port)
            writers.append(server_writer)
            await asyncio.gather(
                self._pump(client_reader, server_writer, link, bytes if control else self._from_client),
                self._pump(server_reader, client_writer, Link(0), from_server),
            )
        except OSError:
            pass  # The server closed its port, and the client sees the connection end.
        finally:
            for writer in writers:
                writer.close()

    async def _pump(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, link: Link, edit: Filter) -> None:
        in_flight: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue(maxsize=1024)

        async def receive() -> None:
            with suppress(OSError):
                while chunk := await reader.read(65536):
                    await in_flight.put((time.monotonic(), chunk))
            await in_flight.put((time.monotonic(), b""))

        receiver = asyncio.create_task(receive())
        try:
            while True:
                sent_at, chunk = await in_flight.get()
                while (wait := max(sent_at, link.ready_at) + self._round_trip / 2 - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                if not chunk:
                    writer.write_eof()
                    return
                writer.write(edit(chunk))
                await writer.drain()
        except OSError:
            pass  # The receiving end is gone, which the opposite pump passes on.
        finally:
            receiver.cancel()


@contextmanager
def relayed(
    host: Host, round_trip: float = 0, from_client: Filter = bytes, from_server: Filter = bytes
) -> Iterator[Host]:
    """Gives `host` as seen from `round_trip` seconds away. The filters may change what its main connections carry."""
    relay = Relay(round_trip, host.target["type"] == "ftp", from_client, from_server)
    port = int(str(host.target["port"]))
    try:
        exposed = relay.expose(port)
        if "known_hosts" in host.target:
            with open(str(host.target["known_hosts"]), "r+") as known_hosts:
                known_hosts.write(known_hosts.read().replace(f"]:{port} ", f"]:{exposed} "))
        yield replace(host, target=host.target | {"port": exposed})
    finally:
        relay.close()
