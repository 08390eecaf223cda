"""A run must not resume with another bot. Bots may be random, so their code identifies them."""

import dis
import functools
import pickle
import types
import zlib
from collections.abc import Callable, Iterator, Mapping

import numpy as np

from gipfel._native import core

_ASSIGNMENTS = ("STORE_GLOBAL", "STORE_DEREF", "STORE_ATTR")


def fingerprint(bot: Callable[..., object]) -> int:
    """Returns a checksum of the code that the bot uses from its own module, and of its constants.

    Constants are the numbers, texts, arrays and networks among its arguments, closures, globals
    and attributes. A variable that the code assigns to, such as a counter, is left out.
    """
    inner = bot.func if isinstance(bot, functools.partial) else bot
    module = getattr(inner, "__module__", None)
    seen: dict[int, object] = {}
    variables: set[str] = set()

    def parts(name: str, thing: object) -> Iterator[tuple[str, str]]:
        if isinstance(thing, int | float | str | bytes):
            yield name, repr(thing)
        elif (weights := _weights(thing)) is not None:
            yield name, str(zlib.crc32(weights))
        elif id(thing) not in seen:
            seen[id(thing)] = thing  # This keeps its id from being used again.
            if isinstance(thing, types.CodeType) and thing.co_name != "__init__":
                steps = dis.get_instructions(thing)
                variables.update(step.argval for step in steps if step.opname in _ASSIGNMENTS)
            for key, member in _members(thing, module).items():
                yield from parts(key if isinstance(key, str) else name, member)

    found = list(parts("", bot))
    return zlib.crc32(repr([part for part in found if part[0] not in variables]).encode())


def _weights(thing: object) -> bytes | None:
    if isinstance(thing, core.Network):
        return pickle.dumps(thing)
    if isinstance(thing, type | types.ModuleType):
        return None
    if hasattr(thing, "detach") and hasattr(thing, "tolist"):  # It is a PyTorch tensor.
        return np.array(thing.tolist()).tobytes()
    if isinstance(thing, np.ndarray | np.generic) and not thing.dtype.hasobject:
        return thing.tobytes()
    return None


def _members(thing: object, module: str | None) -> Mapping[str, object] | Mapping[int, object]:
    if isinstance(thing, tuple):
        return dict(enumerate(thing))
    if isinstance(thing, types.CodeType):
        return {"": (thing.co_code, thing.co_names, thing.co_consts)}
    if isinstance(thing, functools.partial):
        return {"": (thing.func, thing.args), **thing.keywords}
    if isinstance(thing, types.MethodType):
        return {"": (thing.__func__, thing.__self__)}
    if type(thing).__module__ == "gipfel.model":
        return vars(thing)
    if hasattr(thing, "state_dict") and not isinstance(thing, type):  # It is a PyTorch module.
        return {"": (type(thing), *thing.state_dict().values())}
    if getattr(thing, "__module__", None) != module or not hasattr(thing, "__dict__"):
        return {}
    if not isinstance(thing, types.FunctionType):
        own = vars(thing).items()
        plain = {key: each for key, each in own if key == "__call__" or not key.startswith("__")}
        return {"": type(thing), **plain}
    code = thing.__code__
    cells = zip(code.co_freevars, thing.__closure__ or (), strict=True)
    return {
        "": (code, thing.__defaults__),
        **(thing.__kwdefaults__ or {}),
        **{name: _contents(cell) for name, cell in cells},
        **{name: thing.__globals__.get(name) for name in _names(code)},
    }


def _names(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _names(constant)


def _contents(cell: types.CellType) -> object:
    try:
        return cell.cell_contents
    except ValueError:  # The variable has no value yet.
        return None
