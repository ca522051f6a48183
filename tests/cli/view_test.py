"""`takt view --screenshot`; window_test.py has its window."""

import json
import random
from pathlib import Path

from cli.fixture import CommandTest
from cli.picture import Picture, read_png, write_png


def atlas(image: str) -> str:
    return json.dumps({"frames": {"a": {"frame": {"x": 1, "y": 1, "w": 4, "h": 2}}}, "meta": {"image": image}})


class ViewTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.picture = Picture(8, 4, random.Random(1).randbytes(8 * 4 * 4))
        write_png(self.folder / "art/mön héros.png", self.picture)

    def view(self, file: str | Path) -> Picture:
        self.takt("view", file, "--screenshot", "out.png")
        return read_png(self.folder / "out.png")

    def test_an_image_is_written_pixel_for_pixel_with_its_alpha(self) -> None:
        self.assertEqual(self.view("art/mön héros.png"), self.picture)

    def test_an_atlas_shows_its_page(self) -> None:
        self.write({"art/hero.json": atlas("mön héros.png")})
        self.assertEqual(self.view(self.folder / "art/hero.json"), self.picture)
        self.assertEqual(self.view("art/mön héros.png:4x2"), self.picture)

    def test_an_atlas_finds_its_page_elsewhere_in_a_game_that_is_not_run(self) -> None:
        self.write({"data/hero.json": atlas("../art/mön héros.png"), "main.lua": "error()", "game.toml": "broken"})
        self.assertEqual(self.view("data/hero.json"), self.picture)

    def test_a_missing_or_broken_file_is_named_and_nothing_is_written(self) -> None:
        self.write({"text.png": "no picture", "empty.png": "", "a.json": "{", "b.json": atlas("gone.png"), "c.txt": ""})
        (self.folder / "cut.png").write_bytes((self.folder / "art/mön héros.png").read_bytes()[:60])
        for file in ("absent.png", "absent/a.png", "text.png", "empty.png", "cut.png", "a.json", "c.txt", "art"):
            with self.subTest(file):
                self.assert_fails(file, "view", file, "--screenshot", "out.png")
        self.assert_fails("gone.png", "view", "b.json", "--screenshot", "out.png")
        self.assert_fails("absent/out.png: cannot write it", "view", "art/mön héros.png", "--screenshot=absent/out.png")
        self.assertFalse((self.folder / "out.png").exists())

    def test_with_no_display_the_advice_fits_the_command(self) -> None:
        message = self.takt("view", "art/mön héros.png", status=1).stderr
        self.assertIn("--screenshot", message)
        self.assertNotIn("--headless", message)
