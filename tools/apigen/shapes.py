"""How each C type crosses into Lua: its description for the bindings, and its name for editors."""

import os
import re
from dataclasses import dataclass, field

from headers import ApiError, Declaration, Member
from manifest import Manifest


@dataclass
class Shape:
    c_type: str
    description: str  # the name of its takt_type
    lua: str  # as a result
    accepts: str = ""  # as an argument, where that is wider
    initializer: str = ""  # of its takt_type, unless the engine has one
    doc: str = ""
    fields: list["Field"] = field(default_factory=list)
    choices: list[tuple[str, Member]] = field(default_factory=list)
    is_descriptor: bool = False

    @property
    def argument(self) -> str:
        return self.accepts or self.lua

    @property
    def argument_list(self) -> str:
        return f"({self.argument})[]" if "|" in self.argument else f"{self.argument}[]"


@dataclass
class Field:
    name: str
    shape: Shape
    doc: str
    path: str  # in the C struct


def class_name(c_name: str) -> str:
    words = re.sub(r"_desc$", "_options", c_name).removeprefix("takt_").split("_")
    return "takt." + "".join(word.capitalize() for word in words)


def class_constant(c_name: str) -> str:
    return "TK_LUA_" + c_name.removeprefix("takt_").upper()


def built_in_shapes() -> dict[str, Shape]:
    plain = {"float": "number", "double": "number", "int32_t": "integer", "int64_t": "integer", "bool": "boolean"}
    shapes = [Shape(name, f"takt_type_{name}", lua) for name, lua in plain.items()]
    for name in ("vec2", "vec3", "quat", "color", "affine", "mat4"):
        prefix = "tk_lua" if name in ("affine", "mat4") else "takt"
        lua = class_name(name)
        shapes.append(Shape(f"takt_{name}", f"{prefix}_type_takt_{name}", lua, f"{lua}Like"))
    shapes += [Shape("const char *", "tk_lua_type_text", "string"),
               Shape("takt_bytes", "tk_lua_type_takt_bytes", "string"),
               Shape("takt_component", "tk_lua_type_takt_component", "string"),
               Shape("takt_entity", "takt_type_takt_entity", "takt.AnyEntity", "takt.Entity"),
               Shape("takt_asset", "takt_type_takt_asset", "takt.Asset", "takt.Asset|string")]
    return {shape.c_type: shape for shape in shapes}


def pointee(c_type: str) -> str | None:
    """What a pointer to constant items points to."""
    if c_type == "const char *const *":
        return "const char *"
    found = re.fullmatch(r"const (\w+) \*", c_type)
    return found[1] if found and found[1] != "char" else None


class Shapes:
    """Makes shapes on demand. `made` has those that need C code, each after all that it refers to."""

    def __init__(self, declarations: dict[str, Declaration], manifest: Manifest) -> None:
        self.declarations = declarations
        self.manifest = manifest
        self.known = built_in_shapes()
        self.made: dict[str, Shape] = {}

    def add(self, shape: Shape) -> Shape:
        return self.made.setdefault(shape.description, shape)

    def of(self, c_type: str) -> Shape:
        if c_type not in self.known:
            self.known[c_type] = self.make(c_type)
        return self.known[c_type]

    def make(self, c_type: str) -> Shape:
        declaration = self.declarations.get(c_type)
        name, size = f"type_{c_type}", f"sizeof({c_type})"
        if c_type in self.manifest.wrappers:
            return Shape(c_type, "takt_type_takt_entity", class_name(c_type.removesuffix("_entity")))
        if c_type in self.manifest.handles:
            initializer = f"(takt_kind)TK_KIND_HANDLE, {size}, .count = {class_constant(c_type)}"
            return self.add(Shape(c_type, name, class_name(c_type), initializer=initializer))
        if re.fullmatch(r"uint(8|16|32|64)_t", c_type):
            return self.add(Shape(c_type, name, "integer", initializer=f"(takt_kind)TK_KIND_UNSIGNED, {size}"))
        if declaration and declaration.kind == "enum":
            return self.make_enum(declaration)
        if declaration and declaration.kind == "struct":
            return self.make_record(declaration, c_type, self.fields_of(declaration))
        raise ApiError(f"the type {c_type} cannot cross into Lua; write the binding by hand, or list it as c_only")

    def make_enum(self, enum: Declaration) -> Shape:
        prefix = os.path.commonprefix([value.name for value in enum.members]).rpartition("_")[0] + "_"
        choices = [(value.name.removeprefix(prefix).lower(), value) for value in enum.members]
        name = f"type_{enum.name}"
        initializer = f"TAKT_KIND_ENUM, sizeof({enum.name}), .count = TK_COUNT({name}_items), .choices = {name}_items"
        return self.add(Shape(enum.name, name, class_name(enum.name), "", initializer, enum.doc, choices=choices))

    def make_record(self, struct: Declaration, c_type: str, fields: list[Field]) -> Shape:
        if len(fields) == 1 and "TK_KIND_SPAN" in fields[0].shape.initializer:
            return Shape(c_type, fields[0].shape.description, fields[0].shape.lua)
        name = f"type_{c_type}"
        initializer = f"TAKT_KIND_RECORD, sizeof({c_type}), .count = TK_COUNT({name}_items), .fields = {name}_items"
        return self.add(Shape(c_type, name, class_name(struct.name), "", initializer, struct.doc, fields,
                              is_descriptor=struct.members[0].name == "struct_size"))

    def list_of(self, c_type: str) -> Shape:
        item = self.of(c_type)
        initializer = f"TAKT_KIND_LIST, sizeof(takt_list), .element = &{item.description}"
        return self.add(Shape("takt_list", f"list_of_{item.description}", f"{item.lua}[]", item.argument_list,
                              initializer))

    def placed(self, c_type: str) -> Shape:
        """A descriptor, with the fields that every constructor of an entity takes."""
        struct = self.declarations[c_type]
        fields = [Field(f.name, f.shape, f.doc, f"desc.{f.path}") for f in self.fields_of(struct)]
        for name, of, doc in (("name", "const char *", "For takt.find."),
                              ("parent", "takt_entity", "Its position is then relative to this entity's."),
                              ("owner", "takt_owner", "Default: the owner of the running code.")):
            fields.append(Field(name, self.of(of), doc, f"placement.{name}"))
        shape = self.make_record(struct, f"placed_{c_type}", fields)
        shape.lua = class_name("new_" + c_type.removeprefix("takt_").removesuffix("_desc"))
        return shape

    def fields_of(self, struct: Declaration) -> list[Field]:
        members = {m.name: m for m in struct.members if m.name != "struct_size" and not m.name.startswith("reserved")}
        shapes = {}
        for member in list(members.values()):
            if item := pointee(member.type):
                names = (f"{member.name}_count", f"{member.name.removesuffix('s')}_count", "count")
                count = next((name for name in names if name in members), None)
                if not count:
                    raise ApiError(f"{struct.name}.{member.name} needs a length, named {names[0]}")
                shapes[member.name] = self.span(struct.name, member.name, members.pop(count).name, self.of(item))
        return [Field(m.name, shapes.get(m.name) or self.field_shape(struct, m), m.doc, m.name)
                for m in members.values()]

    def span(self, struct: str, items: str, count: str, item: Shape) -> Shape:
        distance = f"(int32_t)offsetof({struct}, {count}) - (int32_t)offsetof({struct}, {items})"
        initializer = f"(takt_kind)TK_KIND_SPAN, .count = {distance}, .element = &{item.description}"
        return self.add(Shape("", f"span_{struct}_{items}", f"{item.lua}[]", item.argument_list, initializer))

    def field_shape(self, struct: Declaration, member: Member) -> Shape:
        shape = self.of(member.type)
        if struct.header not in self.manifest.exact or member.type not in ("float", "takt_vec2", "takt_color"):
            return shape
        initializer = f"(takt_kind)TK_KIND_EXACT, sizeof({member.type}), .element = &{shape.description}"
        return self.add(Shape(member.type, f"exact_{member.type}", shape.lua, shape.accepts, initializer))
