"""Listening: the port, the addresses at which the table is reached, and the browser."""

import asyncio
import errno
import gc
import ipaddress
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from typing import Self, cast

import ifaddr
import segno
import uvicorn
from fastapi import FastAPI

from bloodied.campaign.database import Database, location
from bloodied.model.encounter import Encounter
from bloodied.model.errors import BadInput
from bloodied.table.app import make_app
from bloodied.table.guard import PublicURL
from bloodied.table.messages import MAX_MESSAGE_BYTES
from bloodied.table.room import Room

LOOPBACK = "127.0.0.1"
_ELSEWHERE = "192.0.2.1", 9  # kept for documentation, so only the default route leads to it


class _Uvicorn(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """A request that waits for fights would outlast its grace, and be cancelled noisily."""
        await asyncio.to_thread(cast(FastAPI, self.config.app).state.stop_work)
        await super().shutdown(sockets)


class Server:
    def __init__(self, port: int, lan: bool, public_url: str | None = None) -> None:
        self._public = None if public_url is None else PublicURL.read(public_url)
        with ExitStack() as opened:
            self._socket = opened.enter_context(_listening("0.0.0.0" if lan else LOOPBACK, port))
            self.room = Room(opened.enter_context(closing(Database(location()))))
            self._opened = opened.pop_all()
        self.port: int = self._socket.getsockname()[1]
        self._hosts = {LOOPBACK, "localhost"}
        self._page = ""
        self._other_addresses: list[str] = []  # for when phones cannot reach the room's
        if lan:
            addresses, name = own_addresses(), socket.gethostname().lower()
            self._other_addresses = [f"http://{other}:{self.port}" for other in addresses[1:]]
            self._hosts |= {*addresses, name, f"{name}.local"}
            self.room.address = f"http://{(*addresses, LOOPBACK)[0]}:{self.port}"
        if self._public:
            self._other_addresses = [*filter(None, [self.room.address]), *self._other_addresses]
            self.room.address, self.room.is_public = str(self._public), True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    @property
    def gm_link(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/#{self.room.seats.gm.token}{self._page}"

    @property
    def invitation_link(self) -> str:
        return f"{self.room.address}/#{self.room.seats.invitation.token}"

    @property
    def other_invitation_links(self) -> list[str]:
        return [f"{other}/#{self.room.seats.invitation.token}" for other in self._other_addresses]

    def print_qr_code(self) -> None:
        segno.make(self.invitation_link).terminal(compact=True, border=2)

    def sit_down_to(
        self, encounter: Encounter, seed: int | None, afresh: bool, alone: bool = False
    ) -> int | None:
        """Put an encounter on the table. Gives the number of its fight if one is resumed."""
        number = None if afresh else self.room.shelf.unfinished(encounter)
        if number:
            game = self.room.seat_at(self.room.shelf.open(number))
            if alone:
                with game.changing():
                    game.play_alone(True)
        else:
            self.room.begin(encounter, seed, bots=alone, alone=alone)
        self._page = "/fight"
        return number

    def take_up_last_fight(self) -> None:
        """So that pages which were open before a restart find their fight where it was."""
        last = self.room.shelf.listed()[:1]
        with suppress(BadInput):  # opening it from the start page then says what is wrong
            for fight in last:
                self.room.seat_at(self.room.shelf.open(fight.id))

    def run(self, open_browser: bool) -> None:
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[self.gm_link], daemon=True).start()
        config = uvicorn.Config(
            make_app(self.room, self._hosts, self._public),
            log_level="warning",
            proxy_headers=False,
            ws="websockets-sansio",
            ws_max_size=MAX_MESSAGE_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        server = _Uvicorn(config)
        if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
            # Closing the terminal lets a write that is under way finish, as Ctrl-C does.
            signal.signal(signal.SIGHUP, lambda *_: server.handle_exit(signal.SIGTERM, None))
        # The grammar and the modules last for good, and looking through them would stall an answer.
        gc.freeze()
        with suppress(KeyboardInterrupt):
            server.run([self._socket])


def _listening(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        cause = "is in use, perhaps by another table" if error.errno == errno.EADDRINUSE else ""
        raise BadInput(
            f"Port {port} {cause or f'cannot be used ({error.strerror})'}."
            f" Stop what is using it, or choose another: --port {port % 65535 + 1}"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses: the default route's, then the likeliest on a home network."""
    found = [
        x.ip for adapter in ifaddr.get_adapters() for x in adapter.ips if isinstance(x.ip, str)
    ]
    usable = [
        x for x in map(ipaddress.IPv4Address, found) if not (x.is_loopback or x.is_link_local)
    ]
    usable.sort(key=lambda x: (not x.is_private, x.packed[0] != 192, x.packed[0] != 10))
    routed = _on_the_default_route()
    return sorted(dict.fromkeys(map(str, usable)), key=lambda address: address != routed)


def _on_the_default_route() -> str:
    """Connecting a datagram socket sends nothing: it only has the system choose its address."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
        unused.connect(_ELSEWHERE)
        return str(unused.getsockname()[0])
    return ""
