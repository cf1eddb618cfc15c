"""The built playground, served on loopback and open in headless Chromium."""

import functools
import gzip
import json
import os
import threading
import time
import unittest
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from browser import PATIENCE, Browser
from harness import ROOT

SITE = Path(os.environ.get("PZL_SITE", ROOT / "build-web" / "site"))
KEYS = {"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36, "Delete": 46}
KEYS |= {"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "F1": 112, "F12": 123}
CONTROL = 2
IDLE = "document.querySelector('#run').dataset.state == 'idle'"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def translate_path(self, path):
        """A site may be published in any folder."""
        file = super().translate_path(path.removeprefix("/some/folder"))
        self.server.served.add(Path(file))
        return file


class Playground(Browser):
    def __init__(self):
        super().__init__()
        handler = functools.partial(QuietHandler, directory=SITE)
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.server.served = set()
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.origin = f"http://127.0.0.1:{self.server.server_port}"
        self.url = f"{self.origin}/some/folder/"

    def close(self):
        super().close()
        self.server.shutdown()
        self.server.server_close()

    def load(self, fields=""):
        """Loads the page afresh, at an address or at the fields of one."""
        self.visit("about:blank")
        self.visit(fields if "://" in fields else f"{self.url}#{fields}")
        self.wait("document.body.dataset.view")

    def reload(self):
        self.load(self.value("location.href"))

    def go(self, fields):
        self.value(f"location.hash = {json.dumps(fields)}")

    def new_tab(self):
        """Later calls go to it. Gives the session of the tab before."""
        before, self.session = self.session, {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Page.enable")
        return before

    def close_tab(self, back_to):
        self.call("Page.close")
        self.session = back_to
        self.call("Page.bringToFront")

    def wait(self, script):
        deadline = time.monotonic() + PATIENCE / 4
        probe = f"Promise.resolve(({script})).then(found => found instanceof Node || found)"
        while not (result := self.value(probe)):
            if time.monotonic() > deadline:
                raise AssertionError(f"never true: {script}\n{self.text('body')[:3000]}")
            time.sleep(0.01)
        return result

    def shows(self, selector, text=""):
        """Waits until such an element holds the text, and gives all that it holds."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.wait(
            f"{found}.filter(e => e.textContent.includes({json.dumps(text)}))"
            ".map(e => e.textContent).slice(0, 1).map(text => [text])[0]"
        )[0]

    def push(self, label, within="body"):
        """Clicks the first button or link with this text."""
        found = f"document.querySelectorAll({json.dumps(f'{within} :is(button, a)')})"
        self.wait(
            "document.querySelector('[data-pushed]')?.removeAttribute('data-pushed'),"
            f"[...{found}].find(e => e.textContent == {json.dumps(label)})"
            "?.toggleAttribute('data-pushed')"
        )
        view = self.each("[data-pushed]", "e.dataset.view")[0]
        self.click("[data-pushed]")
        if view:
            self.wait(f"document.body.dataset.view == '{view}'")

    def choose(self, label, value):
        """Sets the control with this label."""
        self.wait(
            "[...document.querySelectorAll('label')]"
            f".filter(e => e.firstChild.textContent == {json.dumps(label)})"
            f".map(({{lastChild: e}}) => (e.value = {json.dumps(value)},"
            "e.dispatchEvent(new Event('change', {bubbles: true}))))[0]"
        )

    def keys(self, *keys, modifiers=0):
        for key in keys:
            text = "" if modifiers else {"Enter": "\r"}.get(key, "" if key in KEYS else key)
            event = dict(key=key, windowsVirtualKeyCode=KEYS.get(key) or ord(key.upper()))
            event["modifiers"] = modifiers
            self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **event)
            self.call("Input.dispatchKeyEvent", type="keyUp", **event)

    def append(self, text):
        self.value("document.querySelector('.cm-content').focus()")
        self.keys("End", modifiers=CONTROL)
        self.call("Input.insertText", text=text)

    def write(self, text):
        self.value("document.querySelector('.cm-content').focus()")
        self.keys("a", modifiers=CONTROL)
        self.call("Input.insertText", text=text)

    def rules(self):
        return "\n".join(self.each(".cm-line"))

    def own_files(self):
        works = self.value(
            "Object.entries(localStorage).filter(([key]) => key.includes(':file:'))"
            ".map(([, json]) => JSON.parse(json))"
        )
        return {work["name"]: work["text"] for work in works}

    def pick(self, *paths):
        picker = self.call("Runtime.evaluate", expression="document.querySelector('#picker')")
        files = [str(path) for path in paths]
        self.call("DOM.setFileInputFiles", files=files, objectId=picker["result"]["objectId"])

    def first_load_bytes(self):
        """Of all that is fetched until the first solution is counted, if the server gzips."""
        self.server.served.clear()
        self.call("Network.clearBrowserCache")
        self.load("open=puzzle:panditah")
        self.shows("#tally", "solutions")
        files = [path / "index.html" if path.is_dir() else path for path in self.server.served]
        return sum(len(gzip.compress(file.read_bytes())) for file in files)

    def complaints(self):
        own = (self.origin, "blob:", "about:")
        found = super().complaints()
        return [each for each in found if not (isinstance(each, str) and each.startswith(own))]


class PlaygroundTest(unittest.TestCase):
    """Each test starts with nothing stored, and ends with no error and no outside request."""

    @classmethod
    def setUpClass(cls):
        cls.page = Playground()
        cls.addClassCleanup(cls.page.close)

    def setUp(self):
        self.page.resize(1280, 900)
        self.page.visit("about:blank")
        self.page.call("Storage.clearDataForOrigin", origin=self.page.origin, storageTypes="all")

    def tearDown(self):
        self.assertEqual(self.page.complaints(), [])
