"""Every example in the README and the manual runs, and every link there leads somewhere.

A block fenced as `lua` is a whole main.lua. One fenced as `c` is a whole cartridge or, if it has a main function, a
program, which must hand its arguments to the application or end by itself. Each runs for 60 ticks beside a copy of
docs/assets. A block fenced as `lua fragment` or `c fragment` is not run.
"""

import re
import shutil
import textwrap
from collections.abc import Iterator
from functools import partialmethod
from pathlib import Path

from support.project import ROOT, TAKT, FolderTest

PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(r"^( *)```([^\n]*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
OPTIONS = ("--headless", "--ticks", "60", "--screenshot", "shot.png")  # the screenshot runs the drawing hooks


def examples(text: str) -> Iterator[tuple[int, str, str]]:
    """Each example's line, language and code. Blank lines before the code make errors name the page's lines."""
    for block in BLOCK.finditer(text):
        if (language := block[2].strip().lower()) in ("lua", "c"):
            line = text.count("\n", 0, block.start()) + 1
            yield line, language, "\n" * line + textwrap.dedent(block[3])


class ManualTest(FolderTest):
    def run_example(self, language: str, code: str) -> None:
        shutil.copytree(ROOT / "docs/assets", self.folder, dirs_exist_ok=True)
        self.write({f"main.{language}": code})
        if language == "c" and re.search(r"^int main\(", code, re.MULTILINE):
            self.run_program(self.build_program("main.c"), *OPTIONS)
        else:
            self.run_program(TAKT, "run", *OPTIONS)

    def test_a_broken_example_fails_at_its_line_of_the_page(self) -> None:
        page = "```lua fragment\nnot run\n```\n\n```lua\ntakt.run { on_start = function() error('oops') end }\n```\n"
        [(_, language, code)] = examples(page)
        with self.assertRaisesRegex(AssertionError, r"main\.lua:6: oops"):
            self.run_example(language, code)

    def test_every_link_leads_to_a_file(self) -> None:
        broken = [
            f"{page.name}: {target}"
            for page in PAGES
            for target in re.findall(r"\]\(([^)#:]+)[)#]", BLOCK.sub("", page.read_text(encoding="utf-8")))
            if not (page.parent / target).exists()
        ]
        self.assertEqual(broken, [])


def add_examples(page: Path) -> None:
    for line, language, code in examples(page.read_text(encoding="utf-8")):
        name = f"test_the_example_in_{page.stem}_at_line_{line}_runs"
        setattr(ManualTest, name, partialmethod(ManualTest.run_example, language, code))


for manual_page in PAGES:
    add_examples(manual_page)
