"""Takt as others build it from source: installed from a checkout that is then gone, or fetched by their own CMake."""

import shutil
from pathlib import Path

from support.project import ROOT, FolderTest

FETCHING_PROJECT = """
cmake_minimum_required(VERSION 3.22)
project(hop C)
include(FetchContent)
FetchContent_Declare(takt GIT_REPOSITORY "${URL}" GIT_TAG main)
FetchContent_MakeAvailable(takt)
takt_add_game(hop SOURCES main.c)
"""


class SourceTest(FolderTest):
    timeout = 900

    def copy_checkout(self) -> Path:
        listed = self.run_program("git", "-C", ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        for name in listed.split("\0"):
            if (ROOT / name).is_file():
                (self.folder / "checkout" / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, self.folder / "checkout" / name)
        return self.folder / "checkout"

    def test_an_installed_takt_makes_and_runs_games_with_the_checkout_gone(self) -> None:
        checkout = self.copy_checkout()
        self.run_program("cmake", "-S", checkout, "-B", checkout / "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=None")
        self.run_program("cmake", "--build", checkout / "build")
        self.run_program("cmake", "--install", checkout / "build", "--prefix", "installed")
        shutil.rmtree(checkout)
        (self.folder / "installed").rename(self.folder / "moved")
        for template in ("2d", "c"):
            self.run_program("moved/bin/takt", "new", template, "--template", template)
            output = self.run_program("moved/bin/takt", "run", template, "--headless", "--ticks", "9", "--hash")
            self.assertRegex(output, r"^hash 9 ")

    def test_a_project_that_fetches_takt_from_git_builds_and_runs(self) -> None:
        checkout = self.copy_checkout()
        git = ["git", "-C", str(checkout), "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        for arguments in ("init --initial-branch=main", "add --all", "commit --no-gpg-sign --message=Takt"):
            self.run_program(*git, *arguments.split())
        shutil.copytree(ROOT / "templates/c", self.folder / "hop", ignore=shutil.ignore_patterns(".takt"))
        self.write({"hop/CMakeLists.txt": FETCHING_PROJECT})
        self.run_program("cmake", "-S", "hop", "-B", "build", "-G", "Ninja", f"-DURL={checkout.as_uri()}")
        self.run_program("cmake", "--build", "build", "--target", "hop")
        self.assertRegex(self.run_program("build/hop", "--headless", "--ticks", "9", "--hash"), r"^hash 9 ")
        self.run_program("cmake", "--install", "build", "--prefix", "installed")
        self.assertFalse((self.folder / "installed").exists(), "Takt must add nothing to what a project installs")
