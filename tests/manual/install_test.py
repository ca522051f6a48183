"""What `cmake --install` gives: a library to build programs with, a man page, and completion."""

import re
import shutil

from support.project import ROOT, TAKT, FolderTest

PROGRAM = """
#include <takt/takt.h>
int main(void) {
    takt_app *app = takt_app_create(TAKT_DESC(takt_app_desc, .headless = true, .ticks = 3, .print_hash = true));
    takt_result result = app ? takt_app_run(app) : takt_error_code();
    takt_app_destroy(app);
    return result != TAKT_OK;
}
"""

CMAKE_LISTS = """
cmake_minimum_required(VERSION 3.22)
project(game C)
find_package(takt 0.1 REQUIRED)
add_executable(game main.c)
target_link_libraries(game PRIVATE takt::takt)
"""

GAMES = {
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.22)
        project(games C)
        find_package(takt 0.1 REQUIRED)
        takt_add_game(script FOLDER "script [1]")
        takt_add_game(hooks FOLDER "script [1]" SOURCES hooks.c)
        takt_add_game(own FOLDER "script [1]" SOURCES own.c)
    """,
    "script [1]/main.lua": "print(require 'parts.word' .. ' ' .. arg[1])",
    "script [1]/parts/word.lua": "return 'lua'",
    "hooks.c": """
        #include <takt/takt.h>
        static void start(takt_sim *sim) { takt_print(sim, "c"); }
        TAKT_CARTRIDGE(.on_start = start)
    """,
    "own.c": """
        #include <takt/takt.h>
        #include <takt_game.h>
        int main(int argc, char **argv) {
            char folder[4096];
            if (takt_game_folder(folder, 8) != TAKT_ERROR_LIMIT || takt_game_folder(folder, sizeof folder)) return 3;
            takt_app *app = takt_app_create(TAKT_DESC(takt_app_desc, .game_dir = folder, .argc = argc, .argv = argv));
            takt_result result = app ? takt_app_run(app) : takt_error_code();
            takt_app_destroy(app);
            return result != TAKT_OK;
        }
    """,
}

COMPLETIONS = {
    "v": ["verify", "view"],
    "run --sc": ["--screenshot"],
    "new x --template ": ["2d", "c"],
    "run --input ": [],
    "export --ta": ["--target"],
    "export --target l": ["linux"],
}
COMPLETE_IN_BASH = """
source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
_takt "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"
"""
# zsh's own helpers work only at a terminal, so these print what they are given.
COMPLETE_IN_ZSH = """
_describe() { print -l -- ${(M)${${(P)2}%%:*}:#$PREFIX*} }; _files() { true }
words=("$@"); CURRENT=$#; PREFIX=$words[-1]; source $0
"""


class InstallTest(FolderTest):
    def test_pkg_config_gives_all_that_a_program_needs(self) -> None:
        self.write({"main.c": PROGRAM})
        self.assertRegex(self.run_program(self.build_program("main.c")), r"^hash 3 ")

    def test_find_package_gives_all_that_a_program_needs(self) -> None:
        self.write({"main.c": PROGRAM, "CMakeLists.txt": CMAKE_LISTS})
        self.run_program("cmake", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.install_takt()}")
        self.run_program("cmake", "--build", "build")
        self.assertRegex(self.run_program("build/game"), r"^hash 3 ")

    def build_games(self) -> None:
        self.run_program("cmake", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.install_takt()}")
        self.run_program("cmake", "--build", "build")

    def test_the_programs_of_takt_add_game_find_their_files_after_a_move(self) -> None:
        self.write(GAMES)
        self.build_games()
        (self.folder / "build").rename(self.folder / "moved")
        shutil.rmtree(self.folder / "script [1]")
        for program, output in {"script": "lua easy\n", "hooks": "c\nlua easy\n", "own": "lua easy\n"}.items():
            lines = self.run_program(f"moved/{program}", "--headless", "--ticks", "1", "easy").splitlines()
            self.assertCountEqual(lines, output.splitlines())
        shutil.rmtree(self.folder / "moved/games")
        self.run_program("moved/script", "--headless", "--ticks", "1", status=1)

    def test_takt_add_game_keeps_its_copy_of_the_files_up_to_date(self) -> None:
        self.write(GAMES | {f"script [1]/{name}": "" for name in ("tests/a.lua", ".git/x", "main.lua~", "old.lua")})
        self.build_games()
        (self.folder / "script [1]/old.lua").rename(self.folder / "script [1]/new.lua")
        self.write({"script [1]/parts/word.lua": "return 'changed'", "build/games/script/notes.txt": "not copied"})
        self.run_program("cmake", "--build", "build")
        copy = self.folder / "build/games/script"
        self.assertCountEqual([path.name for path in copy.iterdir()], ["main.lua", "new.lua", "notes.txt", "parts"])
        self.assertEqual(self.run_program("build/script", "--headless", "--ticks", "1", "x"), "changed x\n")

    def test_the_man_page_has_all_of_the_help(self) -> None:
        page = (self.install_takt() / "share/man/man1/takt.1").read_text(encoding="utf-8")
        words = re.sub(r"(?m)^\.\w+|\\f[BP]|\\&|\\(?=-)", "", page).split()
        for file in (ROOT / "tools/cli/help").iterdir():
            expected = file.read_text(encoding="utf-8").replace("`", "").replace("Usage: ", "").split()
            self.assertIn(" ".join(expected), " ".join(words))

    def test_bash_completes_commands_options_and_their_values(self) -> None:
        script = self.install_takt() / "share/bash-completion/completions/takt"
        for line, expected in COMPLETIONS.items():
            words = self.run_program("bash", "-c", COMPLETE_IN_BASH, script, TAKT, *line.split(" ")).split()
            self.assertEqual(words, expected)

    def test_zsh_completes_commands_options_and_their_values(self) -> None:
        script = self.install_takt() / "share/zsh/site-functions/_takt"
        for line, expected in COMPLETIONS.items():
            words = self.run_program("zsh", "-fc", COMPLETE_IN_ZSH, script, TAKT, *line.split(" ")).split()
            self.assertEqual(words, expected)
