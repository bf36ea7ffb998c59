"""A real browser, through nginx with TLS as the manual sets it up, over a slow link that drops."""

import asyncio
import re
import shutil
import socket
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.table.serving import PHONE

FIGHT = Path(__file__).with_name("fight.yaml")
MANUAL = Path(__file__).parents[2] / "docs" / "online.md"
DELAY = 0.1  # seconds, each way

pytestmark = pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")


class Link:
    """It passes bytes to a port on this machine, late. It can lose what comes back, or be cut."""

    def __init__(self, port):
        self._port, self._open, self._deaf = port, set(), set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._join, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _join(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        self._open.add(writer)
        await asyncio.gather(self._pass(reader, far_writer), self._pass(far_reader, writer))

    async def _pass(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(1 << 20):
                await asyncio.sleep(DELAY)
                if writer not in self._deaf:
                    writer.write(data)
        writer.close()

    def lose_replies(self):
        """On the connections that are open now."""
        self._deaf = set(self._open)

    def cut(self):
        for writer in list(self._open):
            self._loop.call_soon_threadsafe(writer.close)

    def close(self):
        async def finish():
            self._server.close()
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

        self.cut()
        self._run(finish())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


def nginx_before(table, port, folder):
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=table.localhost"
    command = [*certify.split(), "-keyout", "table.key", "-out", "table.crt"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    recipe = re.search("```nginx(.*?)```", MANUAL.read_text("utf-8"), re.S)[1]
    recipe = recipe.replace("443", f"127.0.0.1:{port}").replace("4040", str(table))
    recipe = recipe.replace("/etc/ssl", str(folder))
    scratch = [f"{x}_temp_path {x};" for x in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")]
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid pid; error_log stderr notice; events {}"
        f" http {{ access_log off; {' '.join(scratch)} {recipe} }}"
    )
    command = ["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    assert "[notice]" in process.stderr.readline()  # it is listening
    return process


@pytest.fixture
def apart(serve, tmp_path):
    """The table, and the link between it and nginx."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    served = serve(FIGHT, "--public-url", f"https://table.localhost:{port}")
    link = Link(int(served.port))
    nginx = nginx_before(link.port, port, tmp_path)
    yield served, link
    nginx.kill()
    nginx.communicate()
    link.close()


def at_the_table(screen, script):
    return screen.page.evaluate(f'import("./js/table.js").then(async (table) => {{ {script} }})')


def test_a_phone_far_away_loses_nothing_and_does_nothing_twice(apart, open_page):
    served, link = apart
    gm = open_page(served.link)
    invitation = re.search(r"https://\S+", served.printed)[0]
    phone = open_page(invitation, PHONE | {"ignore_https_errors": True})
    phone.press("Ada")
    phone.shows("Sword")

    link.lose_replies()
    walk = '{use: {who: "Ada", power: "Walk", to: "d2"}}'
    at_the_table(
        phone,
        f'window.sent = [table.play("use", {walk}), table.say("chat", {{text: "On my way"}})]',
    )
    at_the_table(gm, 'while (!table.view.talk.length) await table.say("alive")')
    link.cut()
    assert phone.page.evaluate("Promise.all(window.sent)") == [{}, {}]

    link.lose_replies()  # and is never seen to close, as when a phone has slept
    at_the_table(gm, 'return table.say("chat", {text: "Still there?"})')
    phone.page.evaluate('document.dispatchEvent(new Event("visibilitychange"))')
    expect(phone.page.locator("#offline")).to_be_visible()
    at_the_table(phone, 'return table.say("chat", {text: "Yes"})')

    told = at_the_table(phone, "return table.logCards().map((card) => card.lines[0].text)")
    assert told[-4:] == ["Ada uses Walk (move action).", "On my way", "Still there?", "Yes"]
    assert told.count(told[-4]) == 1
    expect(phone.page.locator("#offline")).to_be_hidden()
