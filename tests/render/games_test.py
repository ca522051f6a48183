"""Whole Lua games draw real images and atlases as references that owe nothing to the engine say they should."""

import json
import os
import shutil
import unittest
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from unittest import mock

from cli.picture import Picture, read_png
from support.project import ROOT, TAKT, FolderTest

DATA = ROOT.parent / "shared" / "data"
BACKGROUND = (51, 102, 153)
needs_data = unittest.skipUnless(DATA.is_dir(), f"{DATA} is absent")

Pixel = Sequence[float]
Image = tuple[str, int, int, Sequence[Pixel]]  # an asset's path, its width and height, and what it should look like

EVERY_FEATURE = """
takt.camera { x = 60, y = 40, zoom = 1.1, rotation = 0.1 }
takt.shape { circle = 20, x = 30, y = 30, fill = "#f80", outline = "#fff8", outline_width = 4 }
takt.shape { polygon = { { 0, 0 }, { 40, 5 }, { 9, 9 }, { 5, 40 } }, x = 60, y = 10, fill = "#0f8", outline = "#fff" }
takt.text { text = "Grüße", size = 24, x = 60, y = 60, blend = "screen" }
for i = 1, 300 do takt.sprite { image = "sheet.json#walk_0", x = 100 + i % 9, y = i / 4 } end
"""


def over_background(pixel: Pixel) -> Pixel:
    return [(part * pixel[3] + under * (255 - pixel[3])) / 255 for part, under in zip(pixel, BACKGROUND)]


def parts_at(picture: Picture, x: int, y: int) -> bytes:
    start = 4 * (y * picture.width + x)
    return picture.pixels[start:start + 4]


def frames_of(path: Path) -> list[tuple[str, Any, Picture]]:
    """Each frame of an atlas: its name, its description, and its page."""
    atlas = json.loads(path.read_text(encoding="utf-8"))
    frames = atlas["frames"]
    page = read_png(path.parent / atlas["meta"]["image"].replace("\\", "/").rpartition("/")[2])
    named = frames.items() if isinstance(frames, dict) else [(frame["filename"], frame) for frame in frames]
    return [(name, frame, page) for name, frame in named]


def untrimmed(frame: Any, page: Picture) -> Iterator[bytes]:
    """The frame's pixels as the artist drew them, row by row. A rotated one is stored turned clockwise."""
    stored, trim, size = frame["frame"], frame["spriteSourceSize"], frame["sourceSize"]
    for y in range(-trim["y"], size["h"] - trim["y"]):
        for x in range(-trim["x"], size["w"] - trim["x"]):
            across, down = (stored["h"] - 1 - y, x) if frame["rotated"] else (x, y)
            is_stored = 0 <= x < stored["w"] and 0 <= y < stored["h"]
            yield parts_at(page, stored["x"] + across, stored["y"] + down) if is_stored else bytes(4)


class GamesTest(FolderTest):
    def draw(self, width: int, height: int, code: str) -> Picture:
        self.write({
            "game.toml": f"[canvas]\nwidth = {width}\nheight = {height}\n",
            "main.lua": f"takt.run {{ on_start = function()\ntakt.set_background('#336699')\n{code}\nend }}",
        })
        self.run_program(TAKT, "run", "--headless", "--ticks", "1", "--screenshot", "shot.png")
        return read_png(self.folder / "shot.png")

    def check_images(self, images: Sequence[Image]) -> None:
        """Draws each image below the last, and compares every pixel."""
        code, tops = "", [0]
        for asset, _, height, _ in images:
            code += f"takt.sprite {{ image = [[{asset}]], y = {tops[-1]}, origin = {{ 0, 0 }} }}\n"
            tops.append(tops[-1] + height)
        shot = self.draw(max(width for _, width, _, _ in images), tops[-1], code)
        for (asset, width, height, pixels), top in zip(images, tops):
            self.assertEqual(len(pixels), width * height, asset)
            for index, pixel in enumerate(pixels):
                drawn, expected = parts_at(shot, index % width, top + index // width), over_background(pixel)
                if any(abs(a - b) > 2 for a, b in zip(drawn, expected)):
                    self.fail(f"{asset} at {index % width}, {index // width} is {list(drawn)}, not {expected}")

    @needs_data
    def test_every_image_of_pngsuite_is_drawn_right(self) -> None:
        images = []
        for path in sorted((DATA / "png").glob("*.png")):
            header = path.read_bytes()[16:25]
            parts = json.loads((DATA / "png" / "expected" / f"{path.stem}.json").read_text(encoding="utf-8"))
            parts = [part / 257 for part in parts] if header[8] == 16 else parts
            pixels = [parts[i:i + 4] for i in range(0, len(parts), 4)]
            images.append((path.name, int.from_bytes(header[:4], "big"), int.from_bytes(header[4:8], "big"), pixels))
            shutil.copy(path, self.folder)
        self.assertEqual(len(images), 161)
        self.check_images(images)

    @needs_data
    def test_every_frame_of_the_real_atlases_is_drawn_as_the_artist_drew_it(self) -> None:
        shutil.copytree(DATA / "aseprite", self.folder / "art", copy_function=shutil.copyfile)
        paths = sorted(self.folder.glob("art/*/*.json"))
        self.assertEqual(len(paths), 6)
        for path in paths:
            self.check_images([
                (f"{path.relative_to(self.folder)}#{name}", frame["sourceSize"]["w"], frame["sourceSize"]["h"],
                 list(untrimmed(frame, page)))
                for name, frame, page in frames_of(path)
            ])

    def test_a_child_takes_the_pass_and_layer_that_it_does_not_name(self) -> None:
        shot = self.draw(64, 16, """
            local panel = takt.shape { rect = { 64, 16 }, origin = { 0, 0 }, fill = "#f00", pass = "screen", layer = 5 }
            local function mark(parent, x, layer, pass)
              takt.shape { parent = parent, rect = { 4, 4 }, x = x, y = 8, layer = layer, pass = pass }
            end
            mark(panel, 4)
            mark(takt.entity { parent = panel }, 12)
            mark(panel, 20, 0)
            mark(panel, 28, nil, "world")
            takt.text { parent = panel, text = "OK", x = 48, y = 8 }""")
        self.assertEqual([parts_at(shot, x, 8)[1] for x in (4, 12, 20, 28)], [255, 255, 0, 0])
        self.assertGreater(max(parts_at(shot, x, 8)[1] for x in range(36, 60)), 200)

    def test_set_origin_moves_shapes_and_texts_as_the_field_does(self) -> None:
        for start in ("takt.shape { rect = { 9, 7 }, x = 30, y = 20", "takt.text { text = 'Hi', x = 30, y = 20"):
            moved = self.draw(64, 40, start + " }:set_origin(1, 0)").pixels
            self.assertEqual(moved, self.draw(64, 40, start + ", origin = { 1, 0 } }").pixels)
            self.assertNotEqual(moved, self.draw(64, 40, start + " }").pixels)

    def test_opengl_es_draws_the_same_picture(self) -> None:
        shutil.copytree(ROOT / "docs/assets", self.folder, dirs_exist_ok=True)
        desktop = self.draw(128, 80, EVERY_FEATURE)
        with mock.patch.dict(os.environ, MESA_GL_VERSION_OVERRIDE="2.1"):  # too old, so the window falls back
            embedded = self.draw(128, 80, EVERY_FEATURE)
            with mock.patch.dict(os.environ, MESA_GLES_VERSION_OVERRIDE="2.0"):
                self.run_program(TAKT, "run", "--headless", "--ticks", "1", "--screenshot", "none.png", status=1)
        self.assertGreater(len({desktop.at(x, 30) for x in range(128)}), 10)
        self.assertLessEqual(max(abs(a - b) for a, b in zip(desktop.pixels, embedded.pixels)), 2)
