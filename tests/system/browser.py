"""Drives headless Chromium over its debugging pipe. It opens local files only."""

import json
import os
import select
import shutil
import subprocess
import sys
import tempfile

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
]

# Chromium reads commands from descriptor 3 and answers on 4.
ON_3_AND_4 = (
    "import os, sys; os.dup2(0, 3); os.dup2(1, 4); os.dup2(2, 1); os.execvp(sys.argv[1], sys.argv[1:])"
)

KEY_CODES = {"Enter": 13, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}
PATIENCE = 120  # Seconds, so that a browser that hangs fails the test.


class Browser:
    def __init__(self):
        self.profile = tempfile.mkdtemp()
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        command = [CHROMIUM, *FLAGS, *as_root, f"--user-data-dir={self.profile}", "about:blank"]
        self.process = subprocess.Popen(
            [sys.executable, "-c", ON_3_AND_4, *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        )
        self.unread = b""
        self.calls = 0
        self.events = []
        self.session = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.resize(1280, 900)

    def close(self):
        self.process.terminate()
        self.process.communicate()
        shutil.rmtree(self.profile, ignore_errors=True)

    def receive(self):
        while b"\0" not in self.unread:
            ready = select.select([self.process.stdout], [], [], PATIENCE)[0]
            chunk = self.process.stdout.read(1 << 20) if ready else b""
            if not chunk:
                raise RuntimeError("Chromium does not answer")
            self.unread += chunk
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.calls:
            pass
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']}")
        return reply["result"]

    def heard(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def visit(self, url):
        """Waits for this very page: the load event of the one before may still be on its way."""
        self.call("Page.setLifecycleEventsEnabled", enabled=True)
        self.events.clear()
        loaded = (self.call("Page.navigate", url=url)["loaderId"], "load")
        while loaded not in [(e["loaderId"], e["name"]) for e in self.heard("Page.lifecycleEvent")]:
            self.receive()

    def open(self, path):
        self.visit(path.as_uri())

    def complaints(self):
        """Errors, console output, and requests for anything but the page, since it was opened."""
        self.value("0")
        requests = [event["request"]["url"] for event in self.heard("Network.requestWillBeSent")]
        return [
            *self.heard("Runtime.exceptionThrown"),
            *self.heard("Runtime.consoleAPICalled"),
            *[event for event in self.heard("Log.entryAdded") if event["entry"]["level"] != "verbose"],
            *[url for url in requests[1:] if not url.startswith("data:")],
        ]

    def value(self, script):
        reply = self.call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(f"{script}: {reply['result'].get('description')}")
        return reply["result"].get("value")

    def each(self, selector, expression="e.textContent"):
        return self.value(f"[...document.querySelectorAll({json.dumps(selector)})].map(e => {expression})")

    def text(self, selector):
        return self.each(selector)[0]

    def click(self, selector, drag=0):
        """Presses the mouse on an element, and lets go `drag` pixels to the right."""
        box = self.value(
            f"{{ const e = document.querySelector({json.dumps(selector)});"
            "e.scrollIntoView({block: 'center', inline: 'center'}); e.getBoundingClientRect().toJSON() }"
        )
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        moves = [("mouseMoved", drag)] if drag else []
        for kind, dx in [("mousePressed", 0), *moves, ("mouseReleased", drag)]:
            self.call("Input.dispatchMouseEvent", type=kind, x=x + dx, y=y, button="left", clickCount=1)

    def press(self, *keys):
        for key in keys:
            code = KEY_CODES.get(key) or ord(key.upper())
            text = "\r" if key == "Enter" else "" if key in KEY_CODES else key
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key, windowsVirtualKeyCode=code, text=text)
            self.call("Input.dispatchKeyEvent", type="keyUp", key=key, windowsVirtualKeyCode=code)

    def resize(self, width, height):
        self.call(
            "Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False
        )

    def emulate(self, media="", scheme="light"):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.call("Emulation.setEmulatedMedia", media=media, features=features)
