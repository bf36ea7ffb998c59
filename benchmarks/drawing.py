"""How soon an answer is drawn on every seat's page, and how smoothly the map pans.

python benchmarks/drawing.py [--actions N] [--phones N]

Sixty creatures fight in the fog, on a picture of 100 squares each way. The GM's page, a television
and the phones are all pages of one Chromium on this machine, so they share its processors with each
other and with the server, as a real table's do not. "Work" is processor time: the server's, with
the previews that led to each answer, and that of each page's own thread.
"""

import argparse
import re
import shutil
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import quantiles

import psutil
from PIL import Image
from playwright.sync_api import Page, sync_playwright
from table import Seat, encounter, next_answer, serve
from websockets.sync.client import connect

SIDE, CREATURES, PIXELS = 100, 60, 4000
PAUSE = 0.8  # seconds between answers: a quick GM's
FRAMES = 240
DEVICES = {
    "GM": {"viewport": {"width": 1440, "height": 900}},
    "television": {"viewport": {"width": 1920, "height": 1080}},
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True},
}

# A message that is posted in a frame arrives once that frame has been painted.
NOTE_WHEN_DRAWN = """async () => {
    const { news, say } = await import("./js/table.js");
    let drawn = Promise.resolve(0);
    news.addEventListener("view", () => {
        drawn = new Promise((resolve) => requestAnimationFrame(() => {
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => resolve(Date.now() / 1000);
            port2.postMessage(0);
        }));
    });
    window.lastDrawn = () => say("alive").then(() => drawn);
}"""

# With the mouse button down on the map, it is dragged round and round, a step in each frame.
FRAMES_A_SECOND = """async (frames) => {
    const frame = () => new Promise(requestAnimationFrame);
    const [surface, began] = [document.querySelector(".surface"), await frame()];
    for (let n = 1; n < frames; n += 1) {
        const [clientX, clientY] = [700 - 900 * Math.sin(n / 40), 1350 - 900 * Math.cos(n / 40)];
        surface?.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
        await frame();
    }
    return (1000 * frames) / ((await frame()) - began);
}"""


def paint(path: Path) -> None:
    bands = [Image.effect_noise((PIXELS // n, PIXELS // n), 40) for n in (4, 16, 64)]
    Image.merge("RGB", [band.resize((PIXELS, PIXELS)) for band in bands]).save(path, quality=85)


def answer_times(
    server: psutil.Popen, gm: Seat, pages: list[tuple[str, Page]], actions: int
) -> None:
    sessions = [page.context.new_cdp_session(page) for _, page in pages]
    for session, (_, page) in zip(sessions, pages, strict=True):
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.evaluate(NOTE_WHEN_DRAWN)

    def work() -> list[float]:
        metrics = (session.send("Performance.getMetrics")["metrics"] for session in sessions)
        own = [next(x["value"] for x in m if x["name"] == "TaskDuration") for m in metrics]
        return [sum(server.cpu_times()[:2]), *own]

    replies, drawings, before = [], [], work()
    for _ in range(actions):
        do, details = next_answer(gm)
        start = time.time()
        if "error" in (reply := gm.play(do, **details)):
            sys.exit(reply["error"])
        replies.append(time.time() - start)
        time.sleep(PAUSE)
        drawings.append(max(page.evaluate("lastDrawn()") for _, page in pages) - start)
    for name, sample in ("answered", replies), (f"drawn on all {len(pages)} pages", drawings):
        cuts = [cut * 1000 for cut in quantiles(sample, n=20)]
        print(f"{name}: median {cuts[9]:.0f} ms, 95th percentile {cuts[-1]:.0f} ms")
    spent = zip(["server", *(name for name, _ in pages)], before, work(), strict=True)
    each = (f"{name} {(now - was) * 1000 / actions:.0f} ms" for name, was, now in spent)
    print(f"work for an answer, with the motion that follows it: {', '.join(each)}")


def panning(name: str, page: Page) -> None:
    """With the right button, which pans even if it falls on a token."""
    world = page.locator(".world")
    page.mouse.move(700, 450)
    page.mouse.down(button="right")
    before = world.get_attribute("style")
    rate = page.evaluate(FRAMES_A_SECOND, FRAMES)
    if world.get_attribute("style") == before:
        sys.exit("The map did not move.")
    page.goto("about:blank")
    empty = page.evaluate(FRAMES_A_SECOND, FRAMES)
    print(f"panning, {name}: {rate:.0f} frames a second; an empty page has {empty:.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--actions", type=int, default=200)
    parser.add_argument("--phones", type=int, default=2)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        paint(Path(home, "floor.jpg"))
        server, link = serve(encounter(SIDE, CREATURES) | {"picture": "floor.jpg"}, home, stack)
        host, token = re.search(r"//(.+?)/#([^/]+)", link).groups()
        socket = connect(f"ws://{host}/api/v1/table", proxy=None, max_queue=None)
        gm = Seat(stack.enter_context(socket), token)
        playwright = stack.enter_context(sync_playwright())
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))

        def sit(device: str, token: str) -> tuple[str, Page]:
            page = browser.new_context(**DEVICES[device]).new_page()
            page.goto(f"http://{host}/#{token}/fight")
            page.wait_for_selector(".world image", state="attached")
            page.wait_for_load_state("networkidle")
            return device, page

        invitation = gm.say("invitation")["result"]
        pages = [sit("GM", token), sit("television", invitation["screen"])]
        for hero in [who for who in gm.view["creatures"] if who["claimable"]][: given.phones]:
            pages.append(sit("phone", invitation["guest"]))
            claim = "async (who) => (await import('./js/table.js')).say('claim', { who })"
            pages[-1][1].evaluate(claim, hero["name"])
        gm.catch_up()
        answer_times(server, gm, pages, given.actions)
        for name, page in pages[:2]:
            panning(name, page)


if __name__ == "__main__":
    main()
