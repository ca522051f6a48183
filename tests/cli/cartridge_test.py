"""Games in C, which `takt run` builds and loads."""

from cli.fixture import CommandTest


def cartridge(body: str, above: str = "") -> str:
    return f"""#include <takt/takt.h>
{above}
static void start(takt_sim *sim) {{ {body} }}
TAKT_CARTRIDGE(.on_start = start)
"""


class CartridgeTest(CommandTest):
    def build_and_play(self) -> tuple[str, list[str]]:
        result = self.takt("run", "--headless", "--ticks", "1")
        return result.stdout, [line.removeprefix("compiling ") for line in result.stderr.splitlines()]

    def test_an_undeclared_function_does_not_bind_to_the_c_library(self) -> None:
        self.write({"main.c": cartridge("step(sim);")})
        result = self.takt("run", "--headless", "--ticks", "1", status=1)
        self.assertIn("main.c does not compile", result.stderr)

    def test_only_what_has_changed_is_compiled_again(self) -> None:
        self.write({
            "main.c": cartridge('takt_print(sim, "%d", step());', "int step(void);"),
            "src/ä step.c": '#include "my $ize #1.h"\nint step(void) { return SIZE; }',
            "src/my $ize #1.h": "#define SIZE 1",
            "build/junk.c": "not C",
            "cmake-build-debug/CMakeCache.txt": "",
            "cmake-build-debug/_deps/junk.c": "not C",
        })
        self.assertEqual(self.build_and_play(), ("1\n", ["main.c", "src/ä step.c"]))
        self.assertEqual(self.build_and_play(), ("1\n", []))
        self.write({"src/my $ize #1.h": "#define SIZE 2"})
        self.assertEqual(self.build_and_play(), ("2\n", ["src/ä step.c"]))

    def test_a_deleted_file_leaves_the_build(self) -> None:
        self.write({"main.c": cartridge("(void)sim; hop();", "void hop(void);"), "hop.c": "void hop(void) {}"})
        self.play()
        (self.folder / "hop.c").unlink()
        self.assert_fails("undefined symbol: hop", "run", "--headless", "--ticks", "1")

    def test_a_compile_error_names_its_line_and_the_old_build_is_not_played(self) -> None:
        self.write({"main.c": cartridge('takt_print(sim, "old");')})
        self.assertEqual(self.play(), "old\n")
        self.write({"main.c": cartridge("takt_pirnt(sim);")})
        for _ in range(2):
            self.assert_fails("main.c:3:", "run", "--headless", "--ticks", "1")

    def test_a_file_named_like_an_option_is_compiled_as_a_file(self) -> None:
        self.write({"-o.c": cartridge('takt_print(sim, "ran");')})
        self.assertEqual(self.play(), "ran\n")

    def test_c_registers_what_lua_then_uses(self) -> None:
        self.write({
            "main.c": "#include <takt/takt.h>\n#define FIELDS(F) F(int32_t, left)\nTAKT_COMPONENT(fuel, FIELDS)\n"
                      "static void add(takt_sim *sim) { TAKT_REGISTER_RESOURCE(sim, fuel); }\n"
                      "TAKT_CARTRIDGE(.on_register = add)",
            "main.lua": "print(takt.resource('fuel').left)",
        })
        self.assertEqual(self.play(), "0\n")

    def test_a_game_that_fails_has_status_1(self) -> None:
        self.write({"main.c": cartridge('takt_fail(sim, "out of %s", "gems");')})
        self.assert_fails("out of gems", "run", "--headless")

    def test_c_files_without_hooks_and_a_missing_compiler_are_explained(self) -> None:
        self.write({"main.c": "int main(void) { return 0; }"})
        self.assert_fails("add a line such as TAKT_CARTRIDGE", "run", "--headless")
        self.write({"main.c": "// TAKT_CARTRIDGE()\nint unused;"})
        self.assert_fails("commented out", "run", "--headless")
        self.environment["CC"] = "absent-cc"
        self.assert_fails("a game in C needs a C compiler", "run", "--headless")

    def test_an_endless_loop_in_c_ends_with_a_message(self) -> None:
        self.write({"main.c": cartridge("(void)sim; for (;;) {}")})
        self.assert_fails("stuck in its start", "run", "--headless", "--watchdog", "1")
