"""Tests of exported pages in a real browser, which browser/driver.js steers."""

import json
import shutil
import subprocess
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from support.project import TAKT, FolderTest

SCRIPTS = Path(__file__).resolve().parent / "browser"
MANUAL_FRAMES = (SCRIPTS / "manual_frames.js").read_text(encoding="utf-8")


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


class BrowserTest(FolderTest):
    """Its folder is on a plain static server, and the exported game in the subfolder site/."""

    driver: "subprocess.Popen[str]"

    @classmethod
    def setUpClass(cls) -> None:
        command = ["node", str(SCRIPTS / "driver.js"), shutil.which("chromium") or "chromium"]
        cls.driver = cls.enterClassContext(
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        )
        cls.addClassCleanup(cls.driver.communicate)

    def setUp(self) -> None:
        super().setUp()
        server = self.enterContext(ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=self.folder)))
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        self.addCleanup(server.shutdown)
        self.addCleanup(self.do, "open", "about:blank")
        self.address = f"http://127.0.0.1:{server.server_port}"

    def do(self, *command: object) -> Any:
        assert self.driver.stdin and self.driver.stdout
        print(json.dumps(command, default=str), file=self.driver.stdin, flush=True)
        answer = json.loads(self.driver.stdout.readline())
        self.assertNotIn("error", answer)
        return answer["value"]

    def export(self, game: Path) -> None:
        self.run_program(TAKT, "export", game, "--target", "web", "--out", "web.zip")
        with zipfile.ZipFile(self.folder / "web.zip") as archive:
            archive.extractall(self.folder / "site")

    def open(self, *words: str, page: str = "site/", prelude: str = MANUAL_FRAMES, **options: object) -> None:
        query = urlencode([("arg", word) for word in words])
        self.do("open", f"{self.address}/{page}?{query}", options, prelude)
        self.await_state_after("loading")

    def await_state_after(self, *states: str) -> str:
        self.do("until", f"!{json.dumps(states)}.includes(document.body.dataset.state ?? 'loading')")
        return str(self.do("evaluate", "document.body.dataset.state"))

    def step(self, frames: int = 2) -> Any:
        """Runs frames of a tick each, and gives the lines that the game has printed since the last call."""
        self.do("evaluate", f"step({frames})")
        return self.do("lines")

    def shown_text(self) -> str:
        return str(self.do("evaluate", "document.body.innerText"))
