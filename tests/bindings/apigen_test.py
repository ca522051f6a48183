"""tools/apigen, on a copy of the headers."""

import shutil
import subprocess
import sys
import unittest

from support.project import ROOT, FolderTest

BELL = """/// Bells.
#pragma once
#include "core.h"

/// A bell.
typedef struct takt_bell { uint64_t id; } takt_bell;

/// Settings for takt_bell_create.
typedef struct takt_bell_desc {
    uint32_t struct_size;
    float pitch; ///< In hertz.
} takt_bell_desc;

/// Casts a bell. Gives none on failure.
TAKT_API takt_bell takt_bell_create(takt_sim *sim, const takt_bell_desc *desc);

/// Rings a bell from takt_bell_create.
TAKT_API takt_result takt_bell_ring(takt_sim *sim, takt_bell bell, int32_t times);
"""


@unittest.skipUnless(shutil.which("clang"), "apigen needs clang")
class ApigenTest(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        for folder in ("include", "tools/apigen", "src/lua", "docs/reference"):
            shutil.copytree(ROOT / folder, self.folder / folder)

    def edit(self, name: str, old: str, new: str) -> None:
        self.write({name: self.read(name).replace(old, new, 1)})

    def read(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8")

    def add_bell(self, rules: str) -> None:
        self.write({"include/takt/bell.h": BELL})
        self.edit("tools/apigen/manifest.toml", "[types.wrappers]", f'takt_bell = "a bell"\n{rules}\n[types.wrappers]')

    def assert_refused(self, message: str) -> None:
        command = [sys.executable, "-B", "tools/apigen", "--check"]
        result = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", timeout=120)
        self.assertEqual(result.returncode, 1)
        self.assertIn(message, result.stderr)

    def test_a_changed_comment_makes_the_output_stale_until_it_is_generated(self) -> None:
        self.edit("include/takt/entity.h", "Who owns", "Who keeps")
        self.assert_refused("docs/reference/lua.md is stale")
        self.run_program(sys.executable, "-B", "tools/apigen")
        self.run_program(sys.executable, "-B", "tools/apigen", "--check")

    def test_a_function_must_be_in_the_manifest(self) -> None:
        self.add_bell("")
        self.assert_refused("bell.h: takt_bell_create is not in tools/apigen/manifest.toml")

    def test_a_written_function_must_be_declared(self) -> None:
        self.add_bell('[bell.written]\n"takt_bell_*" = "takt.bell.*"')
        self.assert_refused("no .d.lua file under src/lua declares takt.bell.create")

    def test_a_rule_must_match_a_function(self) -> None:
        self.add_bell('[bell.c_only]\n"takt_*" = "Too loud."\ntakt_gong = "Gone."')
        self.assert_refused("[bell] has takt_gong, which matches no function")

    def test_a_new_header_needs_four_lines(self) -> None:
        self.add_bell('[bell.bind]\ntakt_bell_create = "takt.bell"\n"takt_bell_*" = "bell:*"')
        self.run_program(sys.executable, "-B", "tools/apigen")
        stubs = self.read("src/lua/generated/takt.d.lua")
        self.assertIn("---@field pitch? number In hertz.", stubs)
        self.assertIn("--- Rings a bell from takt.bell.\n---@param times integer\nfunction bell:ring(times) end", stubs)
        self.assertIn("takt_bell_ring(call.sim, self, times)", self.read("src/lua/generated/bindings.c"))
