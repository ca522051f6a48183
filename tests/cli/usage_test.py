"""Help, and command lines that are wrong."""

import re

from cli.fixture import CommandTest
from support.project import ROOT


class UsageTest(CommandTest):
    def test_help_lists_the_commands_and_each_has_its_own(self) -> None:
        commands = re.findall(r"^  (\w+) [A-Z\[]", self.takt("--help").stdout, re.MULTILINE)
        self.assertEqual(commands, ["new", "run", "replay", "verify", "test", "export", "view"])
        for command in commands:
            page = self.takt(command, "--help").stdout
            self.assertTrue(page.startswith(f"Usage: takt {command} "))
            self.assertEqual(self.takt("help", command).stdout, page)
            self.assertEqual(self.takt(command, "anything", "-h").stdout, page)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_the_manual_has_every_option_that_help_has(self) -> None:
        manual = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
        for command in ("new", "run", "view"):
            for option in re.findall(r"--\w+", self.takt(command, "--help").stdout):
                self.assertIn(f"`{option}", manual)

    def test_version_is_printed(self) -> None:
        self.assertRegex(self.takt("--version").stdout, r"^takt \d+\.\d+\.\d+\n$")

    def test_a_wrong_command_line_has_status_2_and_says_what_is_wrong(self) -> None:
        self.write({"hop/main.lua": "print('ran')"})
        for line, message in {
            "": "Usage: takt COMMAND",
            "rnu": 'did you mean "run"?',
            "hop": "`takt run` plays a game's folder",
            "help rnu": 'did you mean "run"?',
            "--verison": 'did you mean "--version"?',
            "new": "DIR is missing",
            "new a b": '"b" follows "a"',
            "new a --template": "--template needs a value",
            "new a --template 4d": "the templates are 2d and c",
            "new a --templat c": 'did you mean "--template"?',
            "view": "FILE is missing",
            "view a.png --screenshot": "--screenshot needs a value",
            "run hop --headles": 'did you mean "--headless"?',
            "run hop --tiks=5": 'did you mean "--ticks"?',
            "run hop --easy": "put the game's own arguments after --",
            "run hop easy": "put the game's own arguments after --",
            "run hop --ticks": "--ticks needs a value",
            "run hop --ticks --hash": "--ticks needs a value",
            "run hop --ticks ten": 'a whole number, not "ten"',
            "run hop --ticks 1.5": 'a whole number, not "1.5"',
            "run hop --ticks 0": "from 1 to",
            "run hop --ticks -3": "from 1 to",
            "run hop --seed 99999999999999999999": "--seed takes a number from",
            "run hop --hash=yes": "--hash takes no value",
        }.items():
            with self.subTest(line):
                self.assert_fails(message, *line.split(), status=2)
        self.assert_fails("the game's path is empty", "run", "", status=2)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["hop"])
