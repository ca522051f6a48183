"""The check of the folder table, on small projects that keep it or break it."""

import json
import shlex
import sys
from pathlib import Path

from support.project import CC, ROOT, FolderTest

PROJECT = {
    "src/base/heap.h": "int tk_heap(void);",
    "src/base/heap.c": "int tk_heap(void) { return 1; }",
    "src/sim/tick.h": "int tk_tick(void);",
    "src/sim/tick.c": '#include "base/heap.h"\nint tk_tick(void) { return tk_heap(); } void takt_quit(void) {}',
    "src/host/app.c": "void takt_app_run(void) {}",
}


def calling(*names: str) -> str:
    return "".join(f"void {name}(void); void use_{name}(void) {{ {name}(); }}" for name in names)


class LayersTest(FolderTest):
    def check(self, files: dict[str, str], status: int) -> str:
        self.write(PROJECT | files)
        units = []
        for source in (name for name in PROJECT | files if name.endswith(".c")):
            output = Path(source).with_suffix(".o")
            command = [CC, "-fno-builtin", "-fPIC", "-Isrc", "-o", str(output), "-c", source]
            self.run_program(*command)
            units.append({"file": str(self.folder / source), "command": shlex.join(command)})
        self.write({"compile_commands.json": json.dumps(units)})
        return self.run_program(sys.executable, ROOT / "tools/checks/layers.py", ".", ".", status=status)

    def assert_refused(self, name: str, text: str, *faults: str) -> None:
        lines = self.check({name: text}, status=1).splitlines()
        self.assertEqual(len(lines), len(faults), lines)
        for line, fault in zip(lines, faults):
            self.assertIn(fault, line)

    def test_a_project_that_keeps_the_table_passes(self) -> None:
        files = {
            "src/lua/quit.c": calling("takt_quit", "tk_heap", "memcpy", "sqrtf"),
            "src/platform/window.c": calling("SDL_Init", "clock_gettime"),
            "src/ecs/names.c": 'const char *const tk_names[] = {"a"};',
        }
        self.assertEqual(self.check(files, status=0), "")

    def test_an_include_from_above_is_refused_however_it_is_spelled(self) -> None:
        text = '#include "sim/tick.h"\n#include "../sim/tick.h"\n# include <sim/tick.h>'
        self.assert_refused("src/ecs/table.h", text, "table.h:1:", "table.h:2:", "may not use src/sim")

    def test_a_call_upward_is_refused_even_without_an_include(self) -> None:
        self.assert_refused("src/ecs/table.c", calling("takt_quit"), "uses takt_quit, but may not use src/sim")

    def test_lua_reaches_only_the_public_functions_of_the_simulation(self) -> None:
        self.assert_refused("src/lua/vm.c", calling("takt_app_run", "tk_tick"), "takt_app_run", "tk_tick")

    def test_a_sample_sees_no_private_header(self) -> None:
        self.assert_refused("samples/game/game.h", '#include "base/heap.h"', "may not use src/base")

    def test_sdl_and_gl_stay_in_their_folders(self) -> None:
        text = "#include <SDL.h>\n#include <GLES3/gl3.h>"
        self.assert_refused("src/render/frame.h", text, "only src/platform may use SDL", "only src/gpu may use GL")

    def test_the_host_calls_neither_sdl_nor_gl_nor_the_system(self) -> None:
        self.assert_refused("src/host/loop.c", calling("SDL_Init", "fork", "glClear"), "SDL_Init", "fork", "glClear")

    def test_the_simulation_has_no_clock_file_or_library_trigonometry(self) -> None:
        names = ("fopen", "qsort", "sinf", "strtod", "time")
        self.assert_refused("src/modules/wave.c", calling(*names), *names)

    def test_every_kind_of_mutable_global_is_refused(self) -> None:
        text = "int a; _Thread_local int b; int *c = &a; int next(void) { static int d = 1; return d++; }"
        self.assert_refused("src/gpu/state.c", text, *["is a mutable global"] * 4)

    def test_a_new_folder_must_join_the_table(self) -> None:
        self.assert_refused("src/extra/extra.h", "", "src/extra: is not in the table")
