"""Checks the folder table of docs/architecture.md against the includes and the compiled objects.

usage: python3 tools/checks/layers.py ROOT [BUILD]     without a build folder, only the includes are checked
"""

import json
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

SIMULATION = {"base", "content", "ecs", "sim", "modules", "lua"}
ENGINE = SIMULATION | {"platform", "gpu", "render", "host"}

# The folders whose private headers and symbols each folder may use, beside its own.
MAY_USE: dict[str, set[str]] = {
    "base": set(),
    "content": {"base"},
    "ecs": {"base"},
    "sim": {"base", "content", "ecs"},
    "modules": {"base", "content", "ecs", "sim"},
    "lua": {"base", "ecs"},
    "platform": {"base"},
    "gpu": {"base"},
    "render": {"base", "gpu", "content", "modules"},
    "host": ENGINE,
    "cli": {"base", "content", "platform"},
    "player": {"base", "platform", "host"},
}

# The folders whose public functions a folder may call as well.
MAY_CALL_PUBLIC: dict[str, set[str]] = {
    "lua": SIMULATION, "render": SIMULATION - {"lua"}, "cli": ENGINE, "player": ENGINE
}

# What only one folder may touch: its name, that folder, its headers and its symbols.
RESERVED = [
    ("SDL", "platform", r"SDL.*", r"SDL_.*"),
    ("GL", "gpu", r"(GL|GLES\d*|EGL|KHR)/.*", r"e?gl[A-Z].*"),
    ("jansson", "content", r"jansson\.h", r"jsonp?_.*"),
    (
        "the operating system",
        "platform",
        r"(unistd|fcntl|dirent|dlfcn|pthread|spawn|poll|threads|windows)\.h|(sys|netinet|arpa)/.*",
        r"(f?open|f?stat|opendir)(64)?|read|write|mkdir|remove|rename|dl(open|sym)|pthread_.*|fork|exec[lv].*|system"
        r"|popen|posix_spawn.*|socket|sigaction|signal|clock|clock_gettime|gettimeofday|time|(nano|u)?sleep",
    ),
]

# All that the simulation may take from the C library: what gives the same result everywhere, whatever the locale.
PURE_LIBC = re.compile(
    r"mem(chr|cmp|cpy|move|set)|bcmp|stpcpy|str(r?chr|n?cmp|n?cpy|c?spn|n?len|pbrk|str)|v?snprintf|bsearch"
    r"|malloc|calloc|realloc|aligned_alloc|free|abort|assert_fail|_?(set|long)jmp|errno_location|l*abs"
    r"|(sqrt|floor|ceil|trunc|round|fabs|fmod|frexp|ldexp|copysign)f?"
    r"|stack_chk_fail|tls_get_addr|_GLOBAL_OFFSET_TABLE_|cpu_model|cpu_indicator_init|popcountdi2"
)

WRITABLE_SECTION = re.compile(r"\.t?bss|\.tdata|\.data(?!\.rel\.ro)|\*COM\*")

# Symbols and headers that a file may have in spite of the rules, as a pattern, each with its reason.
EXCEPTIONS = {
    "src/base/error.c": r"last_error",  # the thread's last error
    "src/base/heap.c": r"sys/mman\.h|madvise",  # a hint to use huge pages, which changes only speed
    "src/platform/posix/crash_signal.c": r"crash_watch",  # a signal handler has no other way to its context
    "src/base/number.c": r"strtod",  # rounds correctly everywhere, and is never shown a decimal point
    # stb's reason for the thread's last error, and a message for chunks that are refused before stb sees them.
    "src/content/image.c": r"stbi__g_failure_reason|invalid_chunk\.\d+",
    "src/content/png_encode.c": r"(firstmap|mapping)\.\d+",  # tables that stb never writes
}


@dataclass(frozen=True)
class Symbol:
    source: str
    folder: str
    name: str
    section: str
    is_global: bool


def is_excepted(source: str, name: str) -> bool:
    return bool(re.fullmatch(EXCEPTIONS.get(source, ""), name))


def folder_of(path: Path) -> str:
    """The row of the table for a path below the root, or "" for code that has only the public headers."""
    if path.parts[0] == "src" or path.parts[:2] in (("tools", "cli"), ("tools", "player")):
        return path.parts[1]
    return ""


def private_folders(path: Path) -> set[str]:
    """The folders whose private headers a file may include. A test sees the folder that it mirrors and the platform."""
    if path.parts[0] == "tests":
        folder = "sim" if path.parts[1] == "fuzz" else path.parts[1]
        return {folder, "base", "platform", *MAY_USE.get(folder, ())}
    folder = folder_of(path)
    return {folder, *MAY_USE.get(folder, {"base"})} if folder else set()


def include_faults(root: Path, path: Path) -> Iterator[str]:
    folder = folder_of(path)
    for number, line in enumerate((root / path).read_text(encoding="utf-8").splitlines(), 1):
        match = re.match(r'\s*#\s*include\s*[<"]([^>"]+)', line)
        if not match:
            continue
        header = match[1]
        places = ((base / header).resolve() for base in ((root / path).parent, root / "src"))
        found = next((place for place in places if place.is_file()), None)
        if found and found.is_relative_to(root / "src"):
            used = folder_of(found.relative_to(root))
            if used not in private_folders(path):
                yield f"{path}:{number}: includes {header}, but may not use src/{used}"
        elif not found and (folder or path.parts[0] == "include") and not is_excepted(str(path), header):
            for what, owner, headers, _ in RESERVED:
                if folder != owner and re.fullmatch(headers, header):
                    yield f"{path}:{number}: includes {header}, but only src/{owner} may use {what}"


def check_includes(root: Path) -> Iterator[str]:
    for folder in sorted((root / "src").iterdir()):
        if folder.is_dir() and folder.name not in MAY_USE:
            yield f"src/{folder.name}: is not in the table; add it to MAY_USE in tools/checks/layers.py"
    for top in ("include", "src", "tools", "samples", "tests", "bench"):
        for path in sorted((root / top).rglob("*.[ch]")):
            yield from include_faults(root, path.relative_to(root))


def read_symbols(root: Path, build: Path) -> Iterator[Symbol]:
    for unit in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        words = shlex.split(unit["command"])
        output = Path(words[words.index("-o") + 1])
        if not (folder := folder_of(output)):
            continue
        source = unit["file"].removeprefix(f"{root}/")
        table = subprocess.check_output(["nm", "--format=sysv", build / output], text=True)
        for row in table.splitlines():
            cells = [cell.strip() for cell in row.split("|")]
            if len(cells) == 7:
                yield Symbol(source, folder, cells[0], cells[6], cells[2].isupper())


def engine_use_fault(user: str, owner: str, name: str) -> str | None:
    if owner == user or owner in MAY_USE.get(user, ()):
        return None
    if name.startswith("takt_") and owner in MAY_CALL_PUBLIC.get(user, ()):
        return None
    return f"uses {name}, but may not use src/{owner}"


def library_use_fault(user: str, name: str) -> str | None:
    plain = re.sub(r"^__(?:isoc\d+_)?(\w+?)(?:_chk)?$", r"\1", name)  # glibc's hardened and versioned spellings
    for what, owner, _, symbols in RESERVED:
        if re.fullmatch(symbols, plain):
            return None if user == owner else f"uses {name}, but only src/{owner} may use {what}"
    if user in SIMULATION and not PURE_LIBC.fullmatch(plain):
        return f"uses {name}, which is not known to behave alike everywhere; see PURE_LIBC in tools/checks/layers.py"
    return None


def check_symbols(root: Path, build: Path) -> Iterator[str]:
    symbols = list(read_symbols(root, build))
    owners = {symbol.name: symbol.folder for symbol in symbols if symbol.is_global and symbol.section != "*UND*"}
    for symbol in symbols:
        if symbol.section != "*UND*":
            fault = f"{symbol.name} is a mutable global" if WRITABLE_SECTION.match(symbol.section) else None
        elif symbol.name in owners:
            fault = engine_use_fault(symbol.folder, owners[symbol.name], symbol.name)
        else:
            fault = library_use_fault(symbol.folder, symbol.name)
        if fault and not is_excepted(symbol.source, symbol.name):
            yield f"{symbol.source}: {fault}"


def main(arguments: list[str]) -> int:
    if len(arguments) not in (1, 2):
        print(__doc__, file=sys.stderr)
        return 2
    root = Path(arguments[0]).resolve()
    faults = list(check_includes(root))
    if len(arguments) == 2:
        faults += check_symbols(root, Path(arguments[1]))
    for fault in faults:
        print(fault)
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
