"""Replays of every sample and of the game in stress/, recorded by this build's takt for other builds to play."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import partialmethod
from pathlib import Path
from typing import Any

from samples.samples_test import SAMPLES
from support.project import TAKT, FolderTest

GAMES = [*SAMPLES, Path(__file__).resolve().parent / "stress"]
LUA_GAMES = [game for game in GAMES if (game / "main.lua").exists()]
C_GAMES = [game for game in GAMES if game not in LUA_GAMES]

TICKS = 300
OTHER_TICKS = {"arena": 3600, "galaxy": 60}


@dataclass(frozen=True)
class Recording:
    game: Path  # a copy, without what the recording build compiled
    replay: Path
    ticks: int
    lines: list[str]  # all that the run printed; the last is `hash TICK HEX`


def record(test: FolderTest, source: Path) -> Recording:
    """Plays a copy of a game in the test's folder, steered by its demo.input if it has one."""
    game, replay = test.folder / source.name, test.folder / f"{source.name}.replay"
    shutil.copytree(source, game, ignore=shutil.ignore_patterns(".takt"))
    ticks = OTHER_TICKS.get(source.name, TICKS)
    demo = ["--input", str(game / "demo.input")] if (game / "demo.input").exists() else []
    options = ["--headless", "--ticks", str(ticks), "--seed", "20", "--hash", *demo]
    lines = test.run_program(TAKT, "run", game, "--record", replay, *options).splitlines()
    test.assertRegex(lines[-1], rf"^hash {ticks} [0-9a-f]+$")
    shutil.rmtree(game / ".takt", ignore_errors=True)
    return Recording(game, replay, ticks, lines)


def add_tests(case: type, name: str, check: Callable[[Any, Path], None], games: list[Path] = GAMES) -> None:
    """Gives a class one test for each game, which calls `check`. The game's name takes the place of {} in `name`."""
    for game in games:
        setattr(case, name.format(game.name), partialmethod(check, game))
