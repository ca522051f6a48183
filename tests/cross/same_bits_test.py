"""Other builds of takt play this one's recordings to the same output and hash. OTHER_BUILDS names their presets."""

import os
from pathlib import Path

from cross.recordings import add_tests, record
from support.project import ROOT, FolderTest

# How a preset's programs are started, with the compiler for its C games.
LAUNCHERS = {
    "gcc": ["env", "CC=gcc"],
    "debug": ["env", "CC=cc"],
    "clang": ["env", "CC=clang"],
    "arm64": ["env", "CC=aarch64-linux-gnu-gcc", "qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"],
}


class SameBitsTest(FolderTest):
    maxDiff = None

    def check_game(self, game: Path) -> None:
        run = record(self, game)
        for preset in os.environ["OTHER_BUILDS"].split():
            with self.subTest(preset):
                takt = [*LAUNCHERS[preset], str(ROOT / "build" / preset / "bin/takt")]
                options = ["--headless", "--hash", "--watchdog", "60"]
                output = self.run_program(*takt, "replay", run.replay, "--game", run.game, *options)
                self.assertEqual(output.splitlines(), run.lines)


add_tests(SameBitsTest, "test_{}_plays_to_the_same_hash", SameBitsTest.check_game)
