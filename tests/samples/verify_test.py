"""`takt verify` passes on every sample and template."""

import os
import shutil
from functools import partialmethod
from pathlib import Path

from support.project import ROOT, TAKT, FolderTest

TICKS = int(os.environ.get("VERIFY_TICKS", 120))
HEAVY = {"galaxy": 40}  # how many times fewer ticks a game gets


class VerifyTest(FolderTest):
    def check_game(self, game: Path) -> None:
        shutil.copytree(game, self.folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".takt"))
        ticks = TICKS // HEAVY.get(game.name, 1)
        self.assertIn(f" {ticks} ticks are alike", self.run_program(TAKT, "verify", "--ticks", str(ticks)))


for settings in sorted([*ROOT.glob("samples/**/game.toml"), *ROOT.glob("templates/*/game.toml")]):
    each = settings.parent
    setattr(VerifyTest, f"test_{each.parent.name}_{each.name}_verifies", partialmethod(VerifyTest.check_game, each))
