"""Reads manifest.toml, which says what becomes of each public function in Lua."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from headers import ApiError, Declaration, Header

FATES = ("bind", "written", "c_only")


@dataclass
class Rule:
    fate: str
    target: str  # a name in Lua, or the reason that there is none
    optional: list[str] = field(default_factory=list)


@dataclass
class Manifest:
    handles: dict[str, str]  # C type -> how a message calls one
    wrappers: dict[str, str]  # C type -> the component that such an entity has
    exact: list[str]  # headers whose descriptors take TAKT_EXACT
    declared: list[str]  # structs that no generated function mentions
    rules: dict[str, list[Rule]]  # by C function


def rules_of(fate: str, value: object, rest: str) -> list[Rule]:
    rules = []
    for entry in value if isinstance(value, list) else [value]:
        if fate == "bind":
            target, *optional = str(entry).replace("*", rest).split()
            rules.append(Rule(fate, target, [name.removesuffix("?") for name in optional]))
        else:
            rules.append(Rule(fate, str(entry).replace("*", rest)))
    return rules


def match(function: Declaration, section: dict[str, dict[str, object]], unused: set[str]) -> list[Rule]:
    """The function's own name wins over a pattern, and a longer pattern over a shorter."""
    found = [(not key.endswith("*"), len(key), key, fate) for fate in FATES for key in section.get(fate, {})
             if key == function.name or key.endswith("*") and function.name.startswith(key[:-1])]
    if not found:
        raise ApiError(f"{function.header}.h: {function.name} is not in tools/apigen/manifest.toml; "
                       f"add it to [{function.header}] under bind, written or c_only")
    is_exact, _, key, fate = max(found)
    unused.discard(key)
    return rules_of(fate, section[fate][key], "" if is_exact else function.name[len(key) - 1:])


def read_manifest(path: Path, headers: list[Header]) -> Manifest:
    sections = tomllib.loads(path.read_text(encoding="utf-8"))
    types = sections.pop("types")
    rules = {}
    for header in headers:
        section = sections.pop(header.name, {})
        unused = {key for fate in FATES for key in section.get(fate, {})} | (set(section) - set(FATES))
        for function in header.declarations:
            if function.kind == "function":
                rules[function.name] = match(function, section, unused)
        if unused:
            raise ApiError(f"{path.name}: [{header.name}] has {min(unused)}, which matches no function; remove it")
    if sections:
        raise ApiError(f"{path.name}: [{min(sections)}] is not a public header; remove it")
    return Manifest(types["handles"], types["wrappers"], types["exact"], types["declared"], rules)
