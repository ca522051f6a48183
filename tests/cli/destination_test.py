"""An option that names a file to write replaces one of its own kind, and no other."""

from cli.fixture import CommandTest

SOURCE = '''print("started") -- <testsuites> {"displayTimeUnit":"ms","traceEvents":['''
RUN = ("run", "--headless", "--ticks", "1")
REPLAY = ("replay", "run.replay", "--headless")
WRITERS = [
    (*RUN, "--record"), (*RUN, "--trace"), (*RUN, "--screenshot"), (*REPLAY, "--trace"), (*REPLAY, "--screenshot"),
    ("test", "--junit"), ("view", "dot.png", "--screenshot"),
]


class DestinationTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write({"main.lua": SOURCE, "tests/a.lua": 'takt.test("a", function() end)'})
        self.play("--record", "run.replay", "--screenshot", "dot.png")

    def test_another_kind_of_file_is_refused_before_the_run(self) -> None:
        for command in WRITERS:
            self.assert_fails("main.lua: this exists and is not a", *command, "main.lua")
            self.assertEqual((self.folder / "main.lua").read_text(), SOURCE)

    def test_an_empty_file_and_the_last_runs_are_replaced(self) -> None:
        for command in WRITERS:
            self.write({"out": ""})
            self.takt(*command, "out")
            self.assertTrue((self.folder / "out").read_bytes())
            self.takt(*command, "out")
