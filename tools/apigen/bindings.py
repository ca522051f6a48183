"""Works out each generated function: what it takes from Lua, how it calls C, and what it gives back."""

from dataclasses import dataclass, field

from headers import ApiError, Declaration, Member
from manifest import Rule
from shapes import Shape, Shapes, pointee


@dataclass
class Parameter:
    name: str
    shape: Shape
    is_optional: bool = False


@dataclass
class Binding:
    function: Declaration
    target: str  # "takt.draw.line", or "entity:destroy"
    parameters: list[Parameter] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)  # C expressions; "{out}" stands for a list to fill
    result: Shape | None = None
    returns: str = "nothing"  # or status, value, numbers, list or entity

    @property
    def receiver(self) -> str:
        return self.target.rpartition(":")[0]

    @property
    def module(self) -> str:
        return self.target.rpartition(".")[0]

    @property
    def name(self) -> str:
        return self.target.replace(":", ".").rpartition(".")[2]

    @property
    def is_method(self) -> bool:
        """The functions of a player's input are called with a dot."""
        return self.receiver not in ("", "input")

    @property
    def spelling(self) -> str:
        return f"takt.input.{self.name}" if self.receiver == "input" else self.target


def take_pair(binding: Binding, first: Member, second: Member, shapes: Shapes) -> bool:
    """Takes a pointer and its length as one value, if the two are such a pair."""
    name, item = first.name, pointee(first.type)
    if first.type == "const void *" and second.type == "size_t":
        binding.parameters.append(Parameter(name, shapes.of("takt_bytes")))
        binding.arguments += [f"{name}.data", f"{name}.size"]
    elif item and second.name.endswith("count"):
        binding.parameters.append(Parameter(name, shapes.list_of(item)))
        binding.arguments += [f"{name}.items", f"{name}.count"]
    elif second.name == "capacity":
        binding.result, binding.returns = shapes.list_of(first.type.removesuffix(" *")), "list"
        binding.arguments.append("{out}")
    else:
        return False
    return True


def take_one(binding: Binding, member: Member, rule: Rule, shapes: Shapes) -> None:
    name, struct = member.name, pointee(member.type)
    if member.type == "takt_sim *":
        binding.arguments.append("call.sim")
    elif binding.receiver == "input" and name == "player":
        binding.arguments.append("tk_lua_own_player(L)")
    elif struct and binding.function.type in shapes.manifest.wrappers:
        binding.parameters.append(Parameter("options", shapes.placed(struct), True))
        binding.arguments.append("&options.desc")
        binding.returns = "entity"
    elif struct:
        shape = shapes.of(struct)
        name = "options" if shape.is_descriptor else name
        binding.parameters.append(Parameter(name, shape, shape.is_descriptor))
        binding.arguments.append(f"&{name}")
    else:
        name = "self" if binding.is_method and not binding.parameters else name
        binding.parameters.append(Parameter(name, shapes.of(member.type), name in rule.optional))
        binding.arguments.append(name)


def choose_result(binding: Binding, shapes: Shapes) -> None:
    c_type = binding.function.type
    if c_type == "takt_result":
        binding.returns = "status"
    elif c_type != "void" and binding.returns != "list":
        binding.result = shapes.of(c_type)
        # Points of the game are plain numbers, which cost no garbage; those of pure math are vectors.
        is_point = c_type in ("takt_vec2", "takt_vec3") and "call.sim" in binding.arguments
        if binding.returns != "entity":
            binding.returns = "numbers" if is_point else "value"


def bind(function: Declaration, rule: Rule, shapes: Shapes) -> Binding:
    binding = Binding(function, rule.target)
    members = list(function.members)
    try:
        if function.is_variadic:
            raise ApiError("it takes any number of arguments; write the binding by hand, or list it as c_only")
        while members:
            member = members.pop(0)
            if members and take_pair(binding, member, members[0], shapes):
                members.pop(0)
            else:
                take_one(binding, member, rule, shapes)
        choose_result(binding, shapes)
        if unknown := set(rule.optional) - {parameter.name for parameter in binding.parameters}:
            raise ApiError(f"it has no parameter {min(unknown)}")
    except ApiError as error:
        raise ApiError(f"{function.header}.h: {function.name}: {error}") from None
    return binding
