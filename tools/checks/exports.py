"""Checks that a program exports all that the public headers declare, for cartridges to call, and nothing else.

usage: python3 tools/checks/exports.py HEADER_FOLDER PROGRAM
"""

import re
import subprocess
import sys
from pathlib import Path

# Symbols that the linker and the C runtime put into every program. Those with a version belong to a shared library.
RUNTIME = re.compile(r"_start|_edata|_end|__bss_start|(__)?data_start|_IO_stdin_used|main|.*@.*")


def declared_names(headers: Path) -> set[str]:
    names: set[str] = set()
    for header in headers.glob("*.h"):
        for declaration in re.findall(r"^TAKT_API\b([^;(]*[;(])", header.read_text(encoding="utf-8"), re.MULTILINE):
            names.update(re.findall(r"(takt_\w+)\s*[(,;\[]", declaration))
    return names


def main(headers: str, program: str) -> int:
    table = subprocess.check_output(["nm", "--dynamic", "--defined-only", program], text=True)
    exported = {name for row in table.splitlines() if not RUNTIME.fullmatch(name := row.split()[-1])}
    faults = [f"exports {name}, which lacks the prefix takt_" for name in exported if not name.startswith("takt_")]
    faults += [f"does not export {name}, which a header declares" for name in declared_names(Path(headers)) - exported]
    for fault in sorted(faults):
        print(f"{program}: {fault}")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
