"""Running Windows programs under a Wine of the tests' own, with takt.exe laid out as in its zip."""

import os
import shutil
import subprocess
import threading
import unittest
import zipfile
from pathlib import Path

from cli.fixture import PATIENCE, CommandTest
from support.project import BUILD, ROOT

PREFIX = ROOT / "build/wine"
MINGW = "x86_64-w64-mingw32-"
WINE = {"WINEPREFIX": str(PREFIX), "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=", "WINEDEBUG": "-all",
        "LC_ALL": "C.UTF-8"}


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def stop_wine() -> None:
    for option in ("-k", "-w"):
        subprocess.run(["wineserver", option], env=os.environ | WINE, timeout=PATIENCE)


def start_wine(environment: dict[str, str]) -> None:
    """Wine's services keep the display and the output of the program that they start with, so they start alone."""
    PREFIX.mkdir(exist_ok=True)
    stop_wine()
    for command in (["wineserver", f"-p{PATIENCE}"], ["wine", "wineboot"]):
        subprocess.run(command, env=environment | WINE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                       check=True, timeout=5 * PATIENCE)


class WineTest(CommandTest):
    is_started = False

    def setUp(self) -> None:
        super().setUp()
        self.environment = {name: value for name, value in self.environment.items() if name != "CC"} | WINE
        if not WineTest.is_started:
            start_wine(self.environment)
            unittest.addModuleCleanup(stop_wine)
            WineTest.is_started = True
        self.user_data = next(PREFIX.glob("drive_c/users/*/AppData/Roaming")) / "takt"
        shutil.rmtree(self.user_data, ignore_errors=True)
        self.exe = self.data_home / "bin/takt.exe"
        self.exe.parent.mkdir()
        shutil.copy(ROOT / "build/windows/bin/takt.exe", self.exe)
        (self.data_home / "share").symlink_to(BUILD / "share")

    def wine(self, *command: str | Path, status: int | None = 0) -> tuple[str, str]:
        """Gives standard output and error with their line ends as they are. A status of None is any but 0."""
        words = [windows_path(word) if isinstance(word, Path) else word for word in command]
        result = subprocess.run(["wine", *words], cwd=self.folder, env=self.environment, capture_output=True,
                                timeout=2 * PATIENCE)
        output, errors = result.stdout.decode(), result.stderr.decode()
        self.assertTrue(result.returncode == status or (status is None and result.returncode),
                        f"{command} gave {result.returncode}\n{output}{errors}")
        return output, errors

    def start_in_wine(self, program: Path, *arguments: str) -> subprocess.Popen[str]:
        game = self.enterContext(subprocess.Popen(
            ["wine", windows_path(program), *arguments], cwd=self.folder, env=self.environment, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, encoding="utf-8"))
        timer = threading.Timer(2 * PATIENCE, game.kill)
        timer.start()
        self.addCleanup(game.kill)
        self.addCleanup(timer.cancel)
        return game

    def build_tool(self, source: str, name: str) -> Path:
        tool = self.data_home / name
        self.run_program(MINGW + "gcc", "-municode", Path(__file__).parent / "fixtures" / source, "-o", tool,
                         "-lversion", "-lgdi32")
        return tool

    def put_compiler_on_path(self) -> None:
        self.environment["WINEPATH"] = windows_path(self.build_tool("host_gcc.c", "gcc.exe").parent)

    def unpack(self, archive: Path) -> Path:
        """Gives the program of an exported game."""
        with zipfile.ZipFile(archive) as files:
            files.extractall(archive.with_suffix(""))
        return next(archive.with_suffix("").rglob("*.exe"))

    def export(self, game: str | Path = ".") -> Path:
        self.takt("export", game, "--target", "windows", "--out", self.data_home / "game.zip")
        return self.unpack(self.data_home / "game.zip")
