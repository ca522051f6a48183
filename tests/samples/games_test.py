"""Every sample and template has tests of its own, and passes them."""

import shutil
from functools import partialmethod
from pathlib import Path

from samples.samples_test import SAMPLES
from support.project import ROOT, TAKT, FolderTest


class GamesTest(FolderTest):
    def run_tests(self) -> None:
        # Sanitizers make a large sample's start slow.
        self.assertRegex(self.run_program(TAKT, "test", "--watchdog", "60"), r"\n[1-9]\d* passed, 0 failed\n$")

    def check_sample(self, sample: Path) -> None:
        shutil.copytree(sample, self.folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".takt"))
        self.run_tests()

    def check_template(self, name: str) -> None:
        self.run_program(TAKT, "new", ".", "--template", name)
        self.run_tests()


for each in SAMPLES:
    setattr(GamesTest, f"test_{each.name}_passes_its_tests", partialmethod(GamesTest.check_sample, each))
for each in sorted(ROOT.glob("templates/*")):
    setattr(GamesTest, f"test_a_new_{each.name}_game_passes", partialmethod(GamesTest.check_template, each.name))
