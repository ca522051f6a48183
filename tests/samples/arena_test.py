"""Arena's menus and rules work when it is played through its input."""

import shutil

from support.project import ROOT, TAKT, FolderTest

WATCHER = """
local shown
takt.plugin("watcher", {
  on_update = function()
    if takt.scene.peek() ~= shown then print(takt.scene.peek() .. takt.scene.depth()) end
    shown = takt.scene.peek()
  end,
  on_stop = function() print(takt.count("enemy")) end,
})
"""


def taps(*presses: tuple[int, str]) -> str:
    return "".join(f"{tick} down {key}\n{tick + 1} up {key}\n" for tick, key in presses)


OVERDRIVE = taps((2, "ArrowDown"), (4, "Enter"))


class ArenaTest(FolderTest):
    def play(self, ticks: int, script: str) -> tuple[list[str], int]:
        """Gives each scene that was on top with the depth of the stack, and the enemies left at the end."""
        shutil.copytree(ROOT / "samples/arena", self.folder, dirs_exist_ok=True)
        self.write({"main.lua": (self.folder / "main.lua").read_text() + WATCHER, "test.input": script})
        output = self.run_program(TAKT, "run", "--headless", "--ticks", str(ticks), "--input", "test.input")
        *scenes, enemies = output.split()
        return scenes, int(enemies)

    def test_the_demo_ends_alive_among_hundreds_of_enemies(self) -> None:
        scenes, enemies = self.play(600, (ROOT / "samples/arena/demo.input").read_text())
        self.assertEqual(scenes, ["title1", "play1"])
        self.assertGreater(enemies, 500)

    def test_the_pause_menu_resumes_and_leads_back_to_the_title(self) -> None:
        script = taps((2, "Enter"), (10, "Escape"), (20, "Escape"), (30, "Escape"), (35, "ArrowUp"), (40, "Enter"))
        self.assertEqual(self.play(50, script)[0], ["title1", "play1", "pause2", "play1", "pause2", "title1"])

    def test_losing_focus_pauses_once_and_nothing_spawns_meanwhile(self) -> None:
        script = OVERDRIVE + "10 down Escape\n10 blur\n"
        self.assertEqual(self.play(150, script), (["title1", "play1", "pause2"], 0))

    def test_a_ship_that_never_fires_loses_and_a_click_plays_again(self) -> None:
        script = OVERDRIVE + "1990 pointer 640 480\n" + taps((1991, "MouseLeft"))
        self.assertEqual(self.play(2000, script), (["title1", "play1", "game_over2", "play1"], 0))
