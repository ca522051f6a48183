"""Reads the whole Lua API back from its stubs, the generated and the written alike."""

import re
from dataclasses import dataclass, field

from headers import ApiError, Member
from manifest import Manifest


@dataclass
class Entry:
    kind: str  # function, class or alias
    name: str
    doc: str
    members: list[Member] = field(default_factory=list)  # parameters, fields or choices
    results: list[str] = field(default_factory=list)  # for a class, what it extends; for an alias, what it stands for


def split_type(text: str) -> tuple[str, str]:
    """A type ends at the first space that is outside brackets and does not follow a colon."""
    depth = 0
    for at, letter in enumerate(text):
        depth += (letter in "(<[{") - (letter in ")>]}")
        if letter == " " and depth == 0 and text[at - 1] != ":":
            return text[:at], text[at + 1:]
    return text, ""


def read_block(block: str) -> Entry | None:
    entry = Entry("", "", " ".join(re.findall(r"^--- (.*)", block, re.M)))
    for tag, text in re.findall(r"^---(@\w+|\|) (.*)", block, re.M):
        name, _, rest = text.partition(" ")
        if tag in ("@class", "@alias"):
            entry.kind, entry.name, entry.results = tag[1:], name.removesuffix(":"), [rest] if rest else []
        elif tag in ("@field", "@param") and name != "self":
            entry.members.append(Member(name, *split_type(rest)))
        elif tag == "|":
            entry.members.append(Member(name, "", rest.removeprefix("# ")))
        elif tag == "@return":
            entry.results.append(" ".join(split_type(text)).strip())
    if found := re.search(r"^function ([\w.:]+)\(", block, re.M):
        entry.kind, entry.name = "function", found[1]
        if not entry.doc:
            raise ApiError(f"{entry.name} has no comment that applies to Lua; write one")
    return entry if entry.kind and (entry.doc or entry.members) else None


def read_entries(sources: list[str]) -> list[Entry]:
    return [entry for source in sources for block in source.split("\n\n") if (entry := read_block(block))]


def check_written(manifest: Manifest, entries: list[Entry]) -> None:
    declared = {entry.name for entry in entries}
    for function, rules in manifest.rules.items():
        for rule in rules:
            if rule.fate == "written" and re.match(r"takt\.|\w+:", rule.target) and rule.target not in declared:
                raise ApiError(f"{function} is listed as written, but no .d.lua file under src/lua declares "
                               f"{rule.target}; write it, bind it, or list it as c_only")
