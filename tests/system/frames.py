"""Shows a page as the playground does: as the text of a sandboxed frame, far down a long page."""

import contextlib
import html

TOP = 300  # Of the frame in the window, which is too low to show all of it.


class Frame:
    """Opens it in a Browser. Chromium gives it a process, and so a session, of its own."""

    def __init__(self, browser, page, width, height):
        self.browser = browser
        outer = page.with_name("outer.html")
        outer.write_text(
            '<!DOCTYPE html><meta charset="utf-8"><meta name="color-scheme" content="light dark">'
            f'<link rel="icon" href="data:,"><body style="margin: {TOP}px 0 3000px">'
            f'<iframe sandbox="allow-scripts" width={width} height={height} style="border: 0" '
            f'srcdoc="{html.escape(page.read_text(encoding="utf-8"))}"></iframe>',
            encoding="utf-8",
        )
        browser.resize(1000, TOP + height - 100)
        browser.open(outer)
        targets = browser.call("Target.getTargets")["targetInfos"]
        (target,) = [target["targetId"] for target in targets if target["type"] == "iframe"]
        self.session = browser.call("Target.attachToTarget", targetId=target, flatten=True)
        with self.inside():
            # These report what the frame has logged so far, too.
            browser.call("Runtime.enable")
            browser.call("Log.enable")

    @contextlib.contextmanager
    def inside(self):
        """The browser's calls go to the frame."""
        outer, self.browser.session = self.browser.session, self.session
        try:
            yield self.browser
        finally:
            self.browser.session = outer

    def click(self, selector):
        """Unlike Browser.click, it scrolls nothing."""
        with self.inside() as frame:
            box = frame.each(selector, "e.getBoundingClientRect().toJSON()")[0]
            place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + min(9, box["height"] / 2)}
            for kind in ("mousePressed", "mouseReleased"):
                frame.call(
                    "Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place
                )
