"""Generates the Lua bindings, their stubs, api.json and the reference from the public headers."""

import argparse
import sys
from pathlib import Path

import c_code
import reference
from bindings import bind
from headers import ApiError, read_headers
from lua_api import check_written, read_entries
from manifest import read_manifest
from shapes import Shapes
from stubs import Stubs


def generate(root: Path) -> dict[str, str]:
    headers = read_headers(root / "include")
    manifest = read_manifest(root / "tools/apigen/manifest.toml", headers)
    declarations = {d.name: d for header in headers for d in header.declarations}
    shapes = Shapes(declarations, manifest)
    bindings = [bind(declarations[name], rule, shapes)
                for name, rules in manifest.rules.items() for rule in rules if rule.fate == "bind"]
    made = list(shapes.made.values())
    for c_type in manifest.declared:
        shapes.of(c_type)

    written = [path.read_text(encoding="utf-8") for path in sorted((root / "src/lua").rglob("*.d.lua"))
               if path.parent.name != "generated"]
    constants = {d.name: d.type.strip(" ()") for d in declarations.values() if d.kind == "macro" and d.type[:1] == " "}
    stubs = Stubs(manifest, list(shapes.made.values()), constants).source(bindings, "\n".join(written))
    entries = read_entries([stubs, *written])
    check_written(manifest, entries)
    return {
        "src/lua/generated/classes.h": c_code.classes_header(manifest),
        "src/lua/generated/bindings.c": c_code.bindings_source(bindings, made, manifest),
        "src/lua/generated/takt.d.lua": stubs,
        "docs/reference/api.json": reference.api_json(headers, entries, manifest),
        "docs/reference/lua.md": reference.lua_page(entries),
        "docs/reference/c.md": reference.c_page(headers, manifest),
    }


def main() -> int:
    parser = argparse.ArgumentParser(prog="apigen", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if the output is stale")
    parser.add_argument("--root", type=Path, default=Path(__file__).parents[2], help="the project's folder")
    options = parser.parse_args()
    root = options.root.resolve()
    try:
        outputs = generate(root)
    except ApiError as error:
        print(f"apigen: {error}", file=sys.stderr)
        return 1
    stale = [name for name, text in outputs.items()
             if not (root / name).is_file() or (root / name).read_text(encoding="utf-8") != text]
    for name in stale:
        if options.check:
            print(f"apigen: {name} is stale; run python3 tools/apigen", file=sys.stderr)
        else:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(outputs[name], encoding="utf-8")
    return int(options.check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
