#!/usr/bin/env python3
"""Drives the replay of every bundled campaign in headless Chromium.

Usage: .ci/replay.py PATH/TO/galloper

Checks the slider, the buttons and the view switch at desktop and phone width,
that awkward names stay text, and that the page logs no error and fetches nothing.
"""

import contextlib
import fcntl
import json
import os
import select
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CAMPAIGNS = ["chosen-men", "jarania", "glory", "guerrilla"]
FORCE = "King's <i>Own</i> {{turn}}"
TITLE = "</script></title><!-- & <b>"
AWKWARD_SCENARIO = {
    "system": "chosen-men",
    "name": TITLE,
    "days": 1,
    "map": "..............\n" * 9,
    "sides": {
        side: {
            "entries": {entry: at},
            "detachments": {name: {"at": at, "units": [{"name": "Foot", "arm": "infantry", "men": 10}]}},
        }
        for side, entry, at, name in [("french", "X", "A2", FORCE), ("british", "Y", "I13", "Lion")]
    },
}

STATE = """({
    step: time.valueAsNumber,
    last: Number(time.max),
    when: document.getElementById('when').textContent,
    map: document.getElementById('map').innerHTML,
    labels: [...document.querySelectorAll('#map text')].map(text => text.textContent),
    text: document.getElementById('dispatch').textContent,
    views: [...document.querySelectorAll('#views button')].map(it => it.ariaPressed === 'true'),
    overflows: document.documentElement.scrollWidth > document.documentElement.clientWidth,
})"""


class Browser:
    """One tab, spoken to in the DevTools protocol over Chromium's two pipes."""

    def __init__(self, profile):
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        if not program:
            sys.exit("chromium is not on PATH; install it to check the replay")
        commands, self.commands = os.pipe()
        self.answers, answers = os.pipe()

        def give_pipes():
            spare = [fcntl.fcntl(pipe, fcntl.F_DUPFD, 10) for pipe in (commands, answers)]
            os.dup2(spare[0], 3)
            os.dup2(spare[1], 4)

        flags = ["--headless", "--remote-debugging-pipe", f"--user-data-dir={profile}"]
        flags += ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            [program, *flags], preexec_fn=give_pipes, close_fds=False, stderr=subprocess.DEVNULL
        )
        os.close(commands)
        os.close(answers)
        self.unread, self.events, self.sent, self.tab = b"", [], 0, {}
        target = self.call("Target.createTarget", url="about:blank")
        self.tab = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ["Page", "Runtime", "Log", "Network"]:
            self.call(f"{domain}.enable")

    def close(self):
        os.close(self.commands)
        try:
            self.process.wait(20)
        except subprocess.TimeoutExpired:
            self.process.kill()

    def receive(self):
        while b"\0" not in self.unread:
            ready, _, _ = select.select([self.answers], [], [], 120)
            more = os.read(self.answers, 1 << 20) if ready else b""
            assert more, "Chromium stopped answering"
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(message)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        self.sent += 1
        command = {"id": self.sent, "method": method, "params": params, **self.tab}
        os.write(self.commands, json.dumps(command).encode() + b"\0")
        while (answer := self.receive()).get("id") != self.sent:
            pass
        assert "error" not in answer, answer
        return answer["result"]

    def heard(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def evaluate(self, script):
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def open(self, page, width, height=800):
        self.call(
            "Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False
        )
        self.events.clear()
        self.call("Page.navigate", url=page.as_uri())
        while not self.heard("Page.loadEventFired"):
            self.receive()
        return self.evaluate(STATE)

    def click(self, selector, across=0.5):
        box = self.evaluate(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")
        at = {"x": box["x"] + box["width"] * across, "y": box["y"] + box["height"] / 2}
        for event in ["mousePressed", "mouseReleased"]:
            self.call("Input.dispatchMouseEvent", type=event, button="left", clickCount=1, **at)
        return self.evaluate(STATE)

    def assert_quiet(self, page):
        for complaint in ["Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"]:
            assert not self.heard(complaint), self.heard(complaint)
        fetched = [it["request"]["url"] for it in self.heard("Network.requestWillBeSent")]
        assert [url for url in fetched if not url.startswith("data:")] == [page.as_uri()], fetched


def check_controls(browser, page, width):
    first = browser.open(page, width)
    assert first["step"] == 0 and first["labels"] and first["text"], "the page opens on the first map"
    last = browser.click("#time", across=0.999)
    assert last["step"] == last["last"] > 0, "the slider reaches the end"
    assert all(last[part] != first[part] for part in ["when", "map", "text"]), "the slider moves time"
    assert not first["overflows"] and not last["overflows"], f"the page fits a width of {width}"
    assert browser.click("#back")["step"] == last["step"] - 1, "the button steps back"
    assert browser.click("#forward") == last, "the button steps forward"

    other = browser.click("#views button:nth-child(2)")
    assert other["views"][:2] == [False, True] and other["step"] == last["step"], "a new view keeps the time"
    assert other["map"] != last["map"] and other["text"] != last["text"], "a commander has his own view"

    assert browser.click("#play")["step"] < last["step"], "playing from the end starts again"
    browser.evaluate("new Promise(done => setInterval(() => time.value > 0 && done(), 50))")
    browser.click("#play")
    blank = browser.evaluate("""[...document.querySelectorAll('#views button')].flatMap(button => {
        button.click();
        return [...Array(Number(time.max) + 1).keys()].filter(step => {
            time.value = step;
            time.dispatchEvent(new Event('input'));
            return !document.querySelector('#map svg text');
        });
    })""")
    assert not blank, f"steps {blank} have no map"
    browser.assert_quiet(page)


def check_names(browser, page):
    state = browser.open(page, 1280)
    assert FORCE in state["labels"] and FORCE in state["text"], "a force's name arrives as typed"
    assert browser.evaluate("document.querySelector('h1').textContent") == TITLE, "so does the title"
    assert browser.evaluate("document.querySelector('i, b')") is None, "no name becomes markup"
    assert len(state["views"]) == 1, "a commander's replay has only his view"
    browser.assert_quiet(page)


def main(binary):
    def galloper(*arguments):
        subprocess.run([binary, *arguments], check=True, stdout=subprocess.DEVNULL)

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        folder = Path(folder)
        with contextlib.closing(Browser(folder / "profile")) as browser:
            for name in CAMPAIGNS:
                page = folder / f"{name}.html"
                galloper("demo", name, "--out", folder / name)
                galloper("-C", folder / name, "replay", "--out", page)
                for width in [1280, 360]:
                    check_controls(browser, page, width)
                print(f"replay of {name}: ok, {page.stat().st_size // 1000} kB")

            scenario, page = folder / "awkward.yaml", folder / "awkward.html"
            scenario.write_text(json.dumps(AWKWARD_SCENARIO))
            galloper("new", folder / "awkward", "--scenario", scenario)
            galloper("-C", folder / "awkward", "replay", "--as", "french", "--out", page)
            check_names(browser, page)
            print("replay with awkward names: ok")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
