"""`takt new`, and the games that it makes."""

import json
import shlex
import shutil
import tomllib
from typing import Any

from cli.fixture import CommandTest
from cli.picture import read_png
from support.project import ROOT

PLAYER = "#6ee7cc"


class NewTest(CommandTest):
    def settings(self, folder: str) -> Any:
        return tomllib.loads((self.folder / folder / "game.toml").read_text(encoding="utf-8"))["game"]

    def check_template(self, template: str) -> None:
        self.takt("new", "jeux/mön jeu", "--template", template)
        settings = self.folder / "jeux/mön jeu/game.toml"
        # A strip at the left edge shows enough, and Python reads a PNG slowly.
        settings.write_text(settings.read_text().replace("width = 1280\nheight = 720", "width = 100\nheight = 380"))
        self.write({"moves": "1 down KeyA\n"})
        result = self.takt("run", "jeux/mön jeu", "--headless", "--ticks=120", "--input=moves", "--screenshot=a.png")
        self.assertNotIn("warning", result.stderr)
        self.assertEqual(read_png(self.folder / "a.png").at(22, 370), PLAYER)

        # A sweep of the whole field, which collects gems, and then Escape.
        sweep = "".join(f"{1 + 30 * i} down {key}\n{170 + 30 * i} up {key}\n"
                        for i, key in enumerate(["KeyA", "KeyW", "ArrowUp", "KeyS", "KeyD", "ArrowDown"] * 9))
        self.write({"moves": sweep + "2000 down Escape\n"})
        output = self.play("jeux/mön jeu", "--input", "moves", "--hash", ticks=3000)
        self.assertRegex(output, "^hash 2000 ")
        self.assertEqual(self.play("jeux/mön jeu", "--input", "moves", "--hash", ticks=3000), output)

    def test_the_2d_template_can_be_steered_and_quit(self) -> None:
        self.check_template("2d")

    def test_the_c_template_can_be_steered_and_quit(self) -> None:
        self.check_template("c")

    def test_any_folder_name_stays_text_in_game_toml_and_in_the_printed_command(self) -> None:
        for name in ("Hop & Skip", "it's \"$HOME\" \\ @ID@", "日本語", "-dash"):
            with self.subTest(name):
                command = shlex.split(self.takt("new", "--", name).stdout.splitlines()[-1])
                self.assertEqual(self.settings(name)["name"], name)
                self.assertRegex(self.settings(name)["id"], r"^[a-z0-9-]+-[0-9a-f]{4}$")
                self.takt(*command[1:], "--headless", "--ticks", "1")
        self.assertRegex(self.settings("Hop & Skip")["id"], "^hop-skip-")

    def test_no_file_is_overwritten(self) -> None:
        self.write({"old/main.lua": "mine", "repo/.gitignore": "mine", "file": ""})
        self.assert_fails("old/main.lua exists already", "new", "old")
        self.assertEqual([path.read_text() for path in (self.folder / "old").iterdir()], ["mine"])
        self.takt("new", "repo")
        self.assertEqual((self.folder / "repo/.gitignore").read_text(), "mine")
        self.assert_fails("file: cannot make the folder", "new", "file")

    def test_a_game_in_another_language_is_not_mixed_with_a_new_one(self) -> None:
        self.write({"lua/main.lua": "", "c/main.c": ""})
        self.assert_fails("lua/main.lua exists already", "new", "lua", "--template", "c")
        self.assert_fails("c/main.c exists already", "new", "c")

    def test_a_lua_game_has_the_stubs_and_a_fresh_clone_gets_them_when_it_runs(self) -> None:
        self.takt("new", ".")
        [library] = json.loads((self.folder / ".luarc.json").read_text())["workspace.library"]
        expected = {path.name: path.read_bytes() for path in (ROOT / "src/lua").rglob("*.d.lua")}
        self.assertIn(b"function takt.run(", b"".join(expected.values()))
        self.assertEqual({path.name: path.read_bytes() for path in (self.folder / library).iterdir()}, expected)
        shutil.rmtree(self.folder / ".takt")
        self.play()
        self.assertEqual({path.name: path.read_bytes() for path in (self.folder / library).iterdir()}, expected)
