"""Cartridges that another zip program has changed."""

import json
import struct
import warnings
import zipfile
from collections.abc import Mapping

from cli.fixture import CommandTest

MANIFEST = ".takt/manifest.json"


class BadCartridges(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.enterContext(warnings.catch_warnings(action="ignore"))  # of names that are there twice
        self.write({"game/main.lua": "print('ran')", "game/art/é.txt": "x" * 999})
        self.files = self.exported("game")

    def exported(self, game: str) -> dict[str, bytes]:
        self.takt("export", game, "--target", "cartridge", "--out", "good.takt")
        with zipfile.ZipFile(self.folder / "good.takt") as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def rezip(self, files: Mapping[str, str | bytes], *more: tuple[str | zipfile.ZipInfo, str]) -> None:
        with zipfile.ZipFile(self.folder / "a.takt", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in [*files.items(), *more]:
                archive.writestr(name, data)

    def with_manifest(self, **changes: object) -> dict[str, bytes]:
        return self.files | {MANIFEST: json.dumps(json.loads(self.files[MANIFEST]) | changes).encode()}

    def assert_refused(self, message: str) -> None:
        self.assert_fails(message, "run", "a.takt", "--headless", "--ticks", "1")

    def test_one_that_is_only_zipped_again_still_plays(self) -> None:
        self.rezip(self.files, ("art/", ""))
        self.assertEqual(self.play("a.takt"), "ran\n")

    def test_one_that_is_cut_short_or_no_zip_is_refused(self) -> None:
        good = (self.folder / "good.takt").read_bytes()
        for data, message in [(good[:-1], "cut short"), (good[:99], "cut short"), (b"", "not a zip")]:
            (self.folder / "a.takt").write_bytes(data)
            self.assert_refused(message)

    def test_a_changed_added_or_missing_file_is_refused(self) -> None:
        for name, data, message in [("art/é.txt", b"y", '"art/é.txt" has another hash'), ("b", b"", "does not name"),
                                    (MANIFEST, b"[]", "lacks a key"), (MANIFEST, b"{", "invalid JSON")]:
            self.rezip(self.files | {name: data})
            self.assert_refused(message)
        for missing, message in [("art/é.txt", '"art/é.txt" is missing'), (MANIFEST, "it has no")]:
            self.rezip({name: data for name, data in self.files.items() if name != missing})
            self.assert_refused(message)

    def test_a_newer_one_is_refused(self) -> None:
        for files in [self.with_manifest(format=2), self.with_manifest(engine="99.0.0")]:
            self.rezip(files)
            self.assert_refused("newer Takt")

    def test_names_that_escape_or_clash_are_refused(self) -> None:
        link = zipfile.ZipInfo("link")
        link.external_attr = 0o120777 << 16
        for name, message in [
            ("../a", "points outside"), ("art/../../a", "points outside"), ("art/../a", '".."'), ("a//b", "empty"),
            ("/tmp/a", "absolute"), ("C:a", "absolute"), ("..\\a", "backslash"), ("a\x1b", "not plain"),
            ("main.lua", "twice"), ("MAIN.lua", "letter case"), ("ART/b", "letter case"), ("art/É.txt", "letter case"),
            ("main.lua/a", "in a folder with the name of the file"), ("a" * 1024, "limit"),
        ]:
            with self.subTest(name):
                self.rezip(self.files, (name, "x"))
                self.assert_refused(message)
        self.rezip(self.files, (link, "../secret"))
        self.assert_refused("is a link")

    def claim_sizes(self, size: int) -> None:
        data = bytearray((self.folder / "a.takt").read_bytes())
        at = data.rindex(b"PK\1\2", 0, data.rindex(b"art/"))
        while at >= 0:
            struct.pack_into("<I", data, at + 24, size)
            at = data.find(b"PK\1\2", at + 1)
        (self.folder / "a.takt").write_bytes(data)

    def test_one_that_unpacks_past_a_limit_or_past_its_word_is_refused(self) -> None:
        self.rezip(self.files)
        self.claim_sizes(5)
        self.assert_refused("does not unpack to its size")
        self.claim_sizes((256 << 20) + 1)
        self.assert_refused("limit of 256 MB a file")
        self.rezip(self.files, *[(name, "x") for name in "abc"])
        self.claim_sizes(256 << 20)
        self.assert_refused("limit of 1024 MB in all")

    def test_a_lua_cartridge_cannot_carry_native_code(self) -> None:
        self.write({"game/main.c": "#include <takt/takt.h>\nTAKT_CARTRIDGE()"})
        self.files = self.exported("game")
        self.rezip(self.with_manifest(code="lua"))
        self.assert_refused('".takt/native" is native code')
        self.files["data.bin"] = self.files.pop(".takt/native")
        self.files[MANIFEST] = self.files[MANIFEST].replace(b".takt/native", b"data.bin")
        self.rezip(self.with_manifest(code="lua"))
        self.assert_refused('"data.bin" is native code')
