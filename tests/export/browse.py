"""Usage: browse.py PAGE STEP...

Opens a file in headless Chromium, without a network, and takes the steps in turn:

    click SELECTOR    press the mouse on an element
    key NAME          press a key
    scheme NAME       prefer light or dark
    width PIXELS      make the window that wide
    no-script         load the page again with scripts off
    shot FILE         save a screenshot
    anything else     print the value of this JavaScript as JSON

Fails if the page asks for any other file, opens a dialog, throws, or breaks its own security policy.
"""
import base64
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

FLAGS = [
    "--headless", "--disable-gpu", "--disable-dev-shm-usage", "--no-first-run",
    "--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND",
    "--window-size=1280,900", "--remote-debugging-pipe",
]
if os.geteuid() == 0:
    FLAGS.append("--no-sandbox")  # Chromium does not start as root with its sandbox.
COMPLAINTS = {"Log.entryAdded", "Page.javascriptDialogOpening", "Runtime.exceptionThrown"}


class Browser:
    def __init__(self, profile, url):
        # Chromium takes commands on descriptor 3 and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", f"--user-data-dir={profile}", *FLAGS],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, env={**os.environ, "DBUS_SESSION_BUS_ADDRESS": "disabled:"})
        self.url, self.unread, self.session = url, b"", {}

    def attach(self):
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)
        for domain in ("Log", "Network", "Page", "Runtime"):
            self.call(f"{domain}.enable")

    def receive(self):
        while b"\0" not in self.unread:
            self.unread += self.process.stdout.read1() or sys.exit("Chromium has gone")
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        method = message.get("method")
        is_fetch = method == "Network.requestWillBeSent" and message["params"]["request"]["url"] != self.url
        if method in COMPLAINTS or is_fetch or "error" in message:
            sys.exit(f"unexpected: {message}")
        return message

    def call(self, method, **params):
        self.process.stdin.write(json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode() + b"\0")
        self.process.stdin.flush()
        while "id" not in (message := self.receive()):
            pass
        return message["result"]

    def evaluate(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True, includeCommandLineAPI=True)
        if "exceptionDetails" in answer:
            sys.exit(f"{expression}: {answer['result']}")
        return answer["result"].get("value")

    def load(self):
        self.call("Page.navigate", url=self.url)
        while self.evaluate("location.protocol + document.readyState") != "file:complete":
            pass

    def take(self, step):
        verb, _, operand = step.partition(" ")
        if verb == "click":
            box = self.evaluate(f"(e => (e.scrollIntoView({{block: 'nearest'}}), e.getBoundingClientRect().toJSON()))"
                                f"(document.querySelector({json.dumps(operand)}))")
            for kind in ("mousePressed", "mouseReleased"):
                self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1,
                          x=box["x"] + box["width"] / 2, y=box["y"] + box["height"] / 2)
        elif verb == "key":
            self.call("Input.dispatchKeyEvent", type="keyDown", key=operand)
        elif verb == "scheme":
            self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": operand}])
        elif verb == "width":
            self.call("Emulation.setDeviceMetricsOverride", width=int(operand), height=900, deviceScaleFactor=1, mobile=False)
        elif verb == "no-script":
            self.call("Emulation.setScriptExecutionDisabled", value=True)
            self.load()
        elif verb == "shot":
            Path(operand).write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
        else:
            print(json.dumps(self.evaluate(step), ensure_ascii=False))


with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
    browser = Browser(folder, Path(sys.argv[1]).resolve().as_uri())
    try:
        browser.attach()
        browser.load()
        for each in sys.argv[2:]:
            browser.take(each)
    finally:
        browser.process.terminate()
        browser.process.wait()
