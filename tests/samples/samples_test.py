"""Every sample plays, repeats exactly, and draws without changing its state."""

import shutil
from functools import partialmethod
from pathlib import Path

from support.project import ROOT, TAKT, FolderTest

TICKS = 300
SAMPLES = [
    folder
    for folder in sorted([*ROOT.glob("samples/*"), *ROOT.glob("samples/examples/*")])
    if folder.is_dir() and folder.name != "examples"
]


class SamplesTest(FolderTest):
    def play(self, *options: str) -> str:
        demo = ["--input", "demo.input"] if (self.folder / "demo.input").exists() else []
        return self.run_program(TAKT, "run", "--headless", "--ticks", str(TICKS), "--hash", *demo, *options)

    def check_sample(self, sample: Path) -> None:
        shutil.copytree(sample, self.folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".takt"))
        first = self.play()
        self.assertRegex(first.splitlines()[-1], rf"^hash {TICKS} [0-9a-f]+$")
        self.assertEqual(self.play(), first)
        self.assertEqual(self.play("--screenshot", "shot.png").splitlines()[-1], first.splitlines()[-1])
        self.assertEqual((self.folder / "shot.png").read_bytes()[:4], b"\x89PNG")


for each in SAMPLES:
    setattr(SamplesTest, f"test_{each.name}_plays_alike_every_time", partialmethod(SamplesTest.check_sample, each))
