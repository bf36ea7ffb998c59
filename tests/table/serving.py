"""A real `bloodied serve` in its own process, and pages of it in a real browser."""

import re
import subprocess
import sys
import time

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

_MIDDLE_OF = """([x, y]) => {
    const { x: left, y: top } = new DOMPoint(x, y).matrixTransform(
        document.querySelector("svg.map").getScreenCTM());
    return [left, top];
}"""


class Served:
    def __init__(self, *arguments):
        self.arguments, self.port = [str(argument) for argument in arguments], "0"
        self.start()

    def start(self):
        command = [sys.executable, "-m", "bloodied", "serve", "--no-browser", "--port", self.port]
        self.process = subprocess.Popen(command + self.arguments, stdout=subprocess.PIPE, text=True)
        self.printed = ""
        while "Ctrl-C" not in self.printed and self.process.poll() is None:
            self.printed += self.process.stdout.readline()
        self.link = re.search(r"http://\S+", self.printed)[0]
        self.port = re.search(r":(\d+)/", self.link)[1]

    def kill(self):
        self.process.kill()
        self.process.communicate()


class Screen:
    """A page, with a count of the taps made on it. Any error in its script fails the test."""

    def __init__(self, browser, link, **device):
        self.context = browser.new_context(**{"reduced_motion": "reduce"} | device)
        self.page, self.touch, self.taps, self.errors = (
            self.context.new_page(),
            "has_touch" in device,
            0,
            [],
        )
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_violation)
        self.page.goto(link)
        self.prompt, self.log = (
            self.page.locator(".prompt"),
            self.page.get_by_role("log", include_hidden=True),
        )
        self.summary = self.page.get_by_label("The summary")

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def press(self, name, inside=None):
        """A button whose name starts with these words."""
        found = (inside or self.page).get_by_role("button", name=re.compile(f"^{re.escape(name)}"))
        self.taps += 1
        found.first.click()

    def _middle_of(self, square):
        column, row = re.fullmatch(r"([a-z])(\d+)", square).groups()
        expect(self.page.locator("svg.map .floor")).to_be_visible()
        return self.page.evaluate(_MIDDLE_OF, [ord(column) - ord("a") + 0.5, int(row) - 0.5])

    def drag(self, start, square):
        """With the mouse, from a square or an element."""
        if isinstance(start, str):
            self.page.mouse.move(*self._middle_of(start))
        else:
            start.hover()
        self.taps += 1
        self.page.mouse.down()
        self.page.mouse.move(*self._middle_of(square), steps=4)
        self.page.mouse.up()

    def tap(self, square):
        place = self._middle_of(square)
        self.taps += 1
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*place)

    def double_tap(self, square, then):
        """The second half comes once the first has shown `then`, and counts as 100 ms after it."""
        place = self._middle_of(square)
        session, start = self.context.new_cdp_session(self.page), time.time()
        for delay in (0, 0.1):
            press = {"x": place[0], "y": place[1], "button": "left", "timestamp": start + delay}
            for kind in ("mousePressed", "mouseReleased"):
                session.send("Input.dispatchMouseEvent", press | {"type": kind, "clickCount": 1})
            if not delay:
                self.shows(then, self.prompt)

    def shows(self, text, inside=None):
        expect(inside or self.page.locator("body")).to_contain_text(text)

    def entry(self, name):
        return self.page.locator(".order > li").filter(has=self.page.get_by_text(name, exact=True))

    def invitation(self, label="Players"):
        self.press("Players")
        link = (
            self.page.locator("dialog p", has_text=f"{label}")
            .get_by_role("link")
            .get_attribute("href")
        )
        self.press("Close")
        return link
