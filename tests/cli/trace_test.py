"""`--trace`, which writes Chrome's JSON format."""

import json
from typing import Any

from cli.fixture import CommandTest

GAME = r"""takt.behavior("spin", { on_update = function() end })
takt.entity():add("spin")
takt.system('a "b" \\ \n\1 é 😀 \xff \xed\xa0\x80 \xe2\x82', function() end)
takt.run { on_update = function(frame) assert(frame.number < 5, "boom") end }"""


class TraceTest(CommandTest):
    def spans(self, category: str) -> list[dict[str, Any]]:
        events = json.loads((self.folder / "t.json").read_text(encoding="utf-8"))["traceEvents"]
        return [event for event in events if event.get("cat") == category]

    def test_each_tick_holds_its_systems_behaviors_and_hooks_whatever_their_names(self) -> None:
        self.write({"main.lua": GAME})
        self.assertEqual(self.play("--hash", "--trace", "t.json", ticks=3), self.play("--hash", ticks=3))
        ticks = self.spans("tick")
        self.assertEqual([tick["args"]["tick"] for tick in ticks], [1, 2, 3])
        names = {"system": 'a "b" \\ \n\1 é 😀 \ufffd \ufffd\ufffd\ufffd \ufffd\ufffd', "behavior": "spin",
                 "hook": "on_update"}
        for category, name in names.items():
            spans = [span for span in self.spans(category) if span["name"] == name]
            for tick, span in zip(ticks, spans, strict=True):
                self.assertLessEqual(tick["ts"], span["ts"])
                self.assertLessEqual(span["ts"] + span["dur"], tick["ts"] + tick["dur"] + 0.001)

    def test_a_failed_run_and_its_replay_are_traced_to_the_end(self) -> None:
        self.write({"main.lua": GAME})
        for command in (["run"], ["replay", ".takt/crash.replay"]):
            self.takt(*command, "--headless", "--ticks", "9", "--trace=t.json", status=1)
            self.assertEqual(len(self.spans("tick")), 5)
            (self.folder / "t.json").unlink()

    def test_a_wrong_path_is_refused_before_the_run(self) -> None:
        self.write({"main.lua": "print(arg[1])"})
        self.assert_fails("no/t.json: cannot write it", "run", "--headless", "--trace", "no/t.json")
        self.assert_fails("--trace needs a value", "run", "--trace", "--headless", status=2)
        self.assertEqual(self.play("--", "--trace"), "--trace\n")
