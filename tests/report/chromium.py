"""Drives a headless Chromium over the DevTools protocol, through pipes, with no network."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

FLAGS = [
    "--headless",
    "--no-sandbox",  # the sandbox refuses to start as root, as in a container
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--remote-debugging-pipe",
]


class Chromium:
    """One tab, whose downloads land in `directory`."""

    def __init__(self, program: str, directory: Path) -> None:
        # The browser reads commands from descriptor 3 and answers on 4.
        launch = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program]
        profile = f"--user-data-dir={directory / 'profile'}"
        self.process = subprocess.Popen(
            [*launch, *FLAGS, profile, "about:blank"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.events: list[dict[str, Any]] = []
        self.session: dict[str, str] = {}
        self.call(
            "Browser.setDownloadBehavior", behavior="allow", downloadPath=str(directory), eventsEnabled=True
        )
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Runtime", "Log"):
            self.call(f"{domain}.enable")

    def close(self) -> None:
        self.process.communicate(b'{"id": 2, "method": "Browser.close"}\0')

    def wait_for(self, wanted: Callable[[dict[str, Any]], bool]) -> dict[str, Any]:
        while not any(map(wanted, self.events)):
            self.events.append(json.loads(b"".join(iter(self.read_byte, b"\0"))))
        found = next(filter(wanted, self.events))
        self.events.remove(found)
        return found

    def read_byte(self) -> bytes:
        if byte := self.process.stdout.read(1):
            return byte
        raise EOFError("Chromium has stopped")

    def call(self, method: str, **params: object) -> dict[str, Any]:
        message = {"id": 1, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()
        return self.wait_for(lambda reply: "id" in reply)["result"]

    def open(self, file: Path) -> None:
        self.events.clear()
        self.call("Page.navigate", url=file.as_uri())
        self.wait_for(lambda event: event.get("method") == "Page.loadEventFired")

    def evaluate(self, expression: str) -> object:
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True, userGesture=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def wait_for_download(self) -> None:
        self.wait_for(
            lambda event: (
                event.get("method") == "Browser.downloadProgress" and event["params"]["state"] == "completed"
            )
        )

    def complaints(self) -> list[dict[str, Any]]:
        """Script errors and refused requests since the page was opened."""
        return [
            event
            for event in self.events
            if event.get("method") in ("Runtime.exceptionThrown", "Log.entryAdded")
        ]
