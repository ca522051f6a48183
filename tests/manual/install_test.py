"""A program of one's own builds against an installed Takt."""

from support.project import FolderTest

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


class InstallTest(FolderTest):
    def test_pkg_config_gives_all_that_a_program_needs(self) -> None:
        self.write({"main.c": PROGRAM})
        self.assertRegex(self.run_program(self.build_program("main.c")), r"^hash 3 ")

    def test_find_package_gives_all_that_a_program_needs(self) -> None:
        self.write({"main.c": PROGRAM, "CMakeLists.txt": CMAKE_LISTS})
        self.run_program("cmake", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.install_takt()}")
        self.run_program("cmake", "--build", "build")
        self.assertRegex(self.run_program("build/game"), r"^hash 3 ")
