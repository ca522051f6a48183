"""Reads the public headers, with their comments, through clang's syntax tree."""

import json
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Node = dict[str, Any]


class ApiError(Exception):
    """A header or the manifest needs a change, which the message names."""


@dataclass
class Member:
    """A parameter, a field, or a value of an enum."""

    name: str
    type: str = ""
    doc: str = ""


@dataclass
class Declaration:
    kind: str  # function, struct, enum, typedef or macro
    name: str
    header: str
    doc: str
    type: str = ""  # a function's result, what a typedef stands for, or a macro's parameters or number
    members: list[Member] = field(default_factory=list)
    is_variadic: bool = False


@dataclass
class Header:
    name: str
    doc: str
    declarations: list[Declaration]


def comment_above(lines: list[str], line: int) -> str:
    first = line
    while first > 0 and re.match(r"\s*///(?!<)", lines[first - 1]):
        first -= 1
    return " ".join(text.strip().removeprefix("///").strip() for text in lines[first:line])


def comment_of(lines: list[str], line: int) -> str:
    _, mark, trailing = lines[line].partition("///<")
    return trailing.strip() if mark else comment_above(lines, line)


class Locator:
    """Clang leaves a location's file and line out where they repeat, so every location must be seen in order."""

    def __init__(self) -> None:
        self.file = ""
        self.line = 0

    def __call__(self, node: Node) -> Node:
        if "offset" in node:
            self.file = node.setdefault("file", self.file)
            self.line = node.setdefault("line", self.line)
        return node


def location_of(node: Node) -> tuple[str, int]:
    location = node["loc"].get("expansionLoc", node["loc"])
    return location.get("file", ""), location.get("line", 0) - 1


def type_of(node: Node) -> str:
    # clang names an unnamed union by the path of its header, which differs from one checkout to the next.
    spelled = re.sub(r" \((unnamed|anonymous) .*\)", "", node["type"]["qualType"])
    return re.sub(r"\b(struct|enum) ", "", spelled).replace("_Bool", "bool")


def members_of(node: Node, kind: str, lines: list[str] | None) -> list[Member]:
    members = [inner for inner in node.get("inner", []) if inner["kind"] == kind]
    return [Member(m["name"], type_of(m), comment_of(lines, location_of(m)[1]) if lines else "") for m in members]


def declare(node: Node, header: str, lines: list[str]) -> Declaration | None:
    name, doc = node.get("name", ""), comment_above(lines, location_of(node)[1])
    if node["kind"] == "FunctionDecl" and not node.get("isImplicit"):
        result = type_of(node).partition("(")[0].strip()
        parameters = members_of(node, "ParmVarDecl", None)
        return Declaration("function", name, header, doc, result, parameters, node.get("variadic", False))
    if node["kind"] == "RecordDecl" and node.get("completeDefinition"):
        return Declaration("struct", name, header, doc, members=members_of(node, "FieldDecl", lines))
    if node["kind"] == "EnumDecl":
        return Declaration("enum", name, header, doc, members=members_of(node, "EnumConstantDecl", lines))
    if node["kind"] == "TypedefDecl" and doc:
        return Declaration("typedef", name, header, doc, type_of(node))
    return None


def macros_of(header: str, lines: list[str]) -> list[Declaration]:
    """Macros are gone from the tree. A name that ends with an underscore is private."""
    macros = {}
    for number, line in enumerate(lines):
        if found := re.match(r"#define (TAKT_\w*[A-Z0-9])\b(\([^)]*\)| \(?-?[\d.]+\)?$)?", line):
            macros[found[1]] = Declaration("macro", found[1], header, comment_above(lines, number), found[2] or "")
    return list(macros.values())


def parse(include: Path) -> list[Node]:
    source = "".join(f"#include <takt/{path.name}>\n" for path in sorted((include / "takt").glob("*.h")))
    command = ["clang", "-xc", "-std=c17", "-I", str(include), "-fsyntax-only", "-Xclang", "-ast-dump=json", "-"]
    try:
        run = subprocess.run(command, input=source, capture_output=True, encoding="utf-8", check=False)
    except FileNotFoundError:
        raise ApiError("clang is missing; install it") from None
    if run.returncode:
        raise ApiError(f"the public headers do not compile:\n{run.stderr}")
    nodes: list[Node] = json.loads(run.stdout, object_hook=Locator())["inner"]
    return nodes


def read_headers(include: Path) -> list[Header]:
    nodes = parse(include)
    headers = []
    for path in sorted((include / "takt").glob("*.h")):
        lines = path.read_text(encoding="utf-8").split("\n")
        own = (declare(node, path.stem, lines) for node in nodes if location_of(node)[0] == str(path))
        named: dict[str, Declaration] = {}
        for found in filter(None, own):
            named.setdefault(found.name, found)  # a struct comes before its typedef
        declarations = [*named.values(), *macros_of(path.stem, lines)]
        headers.append(Header(path.stem, comment_above(lines, lines.index("#pragma once")), declarations))
    return headers
