"""Headless Chromium, driven over its debugging pipe: no port is opened, and no driver is needed."""
import base64
import fcntl
import json
import os
import pathlib
import select
import subprocess
import tempfile

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--hide-scrollbars",
         "--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-pipe"]
PATIENCE_S = 120


def spare_pipe():
    """A pipe whose ends are clear of descriptors 3 and 4, where Chromium wants its own."""
    ends = os.pipe()
    moved = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in ends]
    for end in ends:
        os.close(end)
    return moved


class Chromium:
    def __enter__(self):
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        commands, self.commands = spare_pipe()
        self.replies, replies = spare_pipe()
        flags = FLAGS + [f"--user-data-dir={self.profile.name}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")  # It does not start as root otherwise.
        self.log = tempfile.TemporaryFile("w+")
        self.process = subprocess.Popen(
            [os.environ.get("CHROMIUM", "chromium"), *flags], stdout=self.log, stderr=self.log,
            close_fds=False, preexec_fn=lambda: (os.dup2(commands, 3), os.dup2(replies, 4)))
        os.close(commands)
        os.close(replies)
        self.unread, self.events, self.last_id, self.session = b"", set(), 0, {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Page.enable")
        return self

    def __exit__(self, *_):
        os.close(self.commands)  # Which ends it.
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.process.kill()
        self.profile.cleanup()

    def receive(self):
        while b"\0" not in self.unread:
            ready = select.select([self.replies], [], [], PATIENCE_S)[0]
            more = os.read(self.replies, 1 << 20) if ready else b""
            if not more:
                self.log.seek(0)
                raise RuntimeError(f"Chromium does not answer:\n{self.log.read()}")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        self.events.add(message.get("method"))
        return message

    def call(self, method, **params):
        self.last_id += 1
        message = {"id": self.last_id, "method": method, "params": params, **self.session}
        os.write(self.commands, json.dumps(message).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.last_id:
            pass
        if "error" in reply or "exceptionDetails" in reply["result"]:
            raise RuntimeError(f"{method}: {reply}")
        return reply["result"]

    def open(self, path):
        self.events.clear()
        self.call("Page.navigate", url=pathlib.Path(path).resolve(strict=True).as_uri())
        while "Page.loadEventFired" not in self.events:
            self.receive()

    def show(self, width, media):
        self.call("Emulation.setEmulatedMedia", media=media)
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=900,
                  deviceScaleFactor=1, mobile=False)

    def evaluate(self, script):
        return self.call("Runtime.evaluate", expression=script, returnByValue=True)["result"].get("value")

    def screenshot(self, width, top, height):
        clip = {"x": 0, "y": top, "width": width, "height": height, "scale": 1}
        reply = self.call("Page.captureScreenshot", clip=clip, captureBeyondViewport=True)
        return base64.b64decode(reply["data"])
