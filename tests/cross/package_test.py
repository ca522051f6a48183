"""The packages that `./dev package` has left in build/packages."""

import re
import shutil
import zipfile
from pathlib import Path

from support.project import ROOT, FolderTest

PLAYERS = ["linux/player", "windows/player.exe", "web/player.wasm", "linux/sdk/link", "windows/licenses/sdl.txt"]
EVERYWHERE = [
    "include/takt/takt.h",
    "share/takt/templates/2d/main.lua",
    "share/takt/lua/takt.d.lua",
    "share/doc/takt/licenses/lua.txt",
    *(f"share/takt/players/{name}" for name in PLAYERS),
]
ON_LINUX = [
    "lib/libtakt.a",
    "lib/cmake/takt/takt-config.cmake",
    "lib/pkgconfig/takt.pc",
    "share/bash-completion/completions/takt",
]


def package(pattern: str) -> Path:
    (found,) = (ROOT / "build/packages").glob(pattern)
    return found


class PackageTest(FolderTest):
    def check_files(self, prefix: Path, names: list[str]) -> None:
        self.assertEqual([name for name in names if not (prefix / name).is_file()], [])

    def check_takt(self, takt: Path) -> None:
        for template in ("2d", "c"):
            self.run_program(takt, "new", template, "--template", template)
            options = ["--headless", "--ticks", "9", "--hash"]
            played = self.run_program(takt, "run", template, *options)
            self.run_program(takt, "export", template, "--target", "linux", "--out", f"{template}-linux")
            self.assertEqual(self.run_program(f"{template}-linux/{template}", *options), played)

    def test_the_tarball_makes_runs_and_exports_games(self) -> None:
        shutil.unpack_archive(package("*.tar.gz"), self.folder)
        (prefix,) = self.folder.iterdir()
        self.check_files(prefix, [*EVERYWHERE, *ON_LINUX, "share/man/man1/takt.1", "share/zsh/site-functions/_takt"])
        self.check_takt(prefix / "bin/takt")

    def test_the_deb_makes_runs_and_exports_games(self) -> None:
        self.run_program("dpkg-deb", "--extract", package("*.deb"), ".")
        debian = ["share/man/man1/takt.1.gz", "share/zsh/vendor-completions/_takt", "share/doc/takt/copyright"]
        self.check_files(self.folder / "usr", [*EVERYWHERE, *ON_LINUX, *debian])
        self.check_takt(self.folder / "usr/bin/takt")

    def test_the_deb_depends_on_what_takt_loads_and_apt_accepts_it(self) -> None:
        depends = self.run_program("dpkg-deb", "--field", package("*.deb"), "Depends")
        names = set(re.findall(r"(?:^|, )([\w.+-]+)", depends))
        self.assertEqual(names, {"libc6", "libsdl2-2.0-0", "libjansson4", "libgl1", "libegl1"})
        plan = self.run_program("apt-get", "--simulate", "--reinstall", "install", package("*.deb"))
        self.assertIn("Inst takt ", plan)

    def test_the_zip_has_takt_for_windows_and_every_player(self) -> None:
        with zipfile.ZipFile(package("*.zip")) as archive:
            archive.extractall(self.folder)
        (prefix,) = self.folder.iterdir()
        self.check_files(prefix, [*EVERYWHERE, "bin/takt.exe"])
