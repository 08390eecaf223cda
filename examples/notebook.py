"""Gipfel from Python, through ctypes: plays a few turns, and reads a shard's samples into arrays.

Usage: python notebook.py PATH/TO/libgipfel.so [SHARD]

The arrays are the standard library's; numpy.asarray takes them as they are.
"""

import ctypes as c
import sys
from dataclasses import dataclass
from typing import Any

SPOTS, COUNTERS, ACTIONS = 37, 4, 158
HANDLE, TEXT = c.c_void_p, c.c_char_p

# Each function's result and arguments. Those that can fail also take a buffer for the error.
FALLIBLE: dict[str, tuple[Any, ...]] = {
    "game_new": (HANDLE, TEXT, TEXT),
    "game_play": (c.c_int, HANDLE, TEXT),
    "game_legal_turns": (TEXT, HANDLE),
    "model_load": (HANDLE, TEXT),
    "model_evaluate": (c.c_int, HANDLE, HANDLE, c.POINTER(c.c_float), HANDLE, c.c_size_t),
    "search_new": (HANDLE, HANDLE),
    "search_set": (c.c_int, HANDLE, TEXT, TEXT),
    "search_best_turn": (TEXT, HANDLE, HANDLE),
    "samples_load": (HANDLE, TEXT, c.c_double),
}
INFALLIBLE: dict[str, tuple[Any, ...]] = {
    **{f"{kind}_free": (None, HANDLE) for kind in ("game", "model", "search", "samples")},
    **{f"samples_{part}": (HANDLE, HANDLE) for part in ("boards", "counters", "values", "policies")},
    "samples_count": (c.c_size_t, HANDLE),
}


class Gipfel:
    """Calls gipfel_<name>, with text as str and errors as exceptions."""

    def __init__(self, path: str) -> None:
        self.library = c.CDLL(path)

    def __call__(self, name: str, *arguments: object) -> Any:
        function = getattr(self.library, f"gipfel_{name}")
        function.restype, *types = FALLIBLE.get(name) or INFALLIBLE[name]
        values = [each.encode() if isinstance(each, str) else each for each in arguments]
        error = c.create_string_buffer(1024)
        if name in FALLIBLE:
            types.append(TEXT)
            values.append(error)
        function.argtypes = types
        result = function(*values)
        if error.value:
            raise RuntimeError(error.value.decode(errors="replace"))
        return result.decode() if isinstance(result, bytes) else result


@dataclass
class Samples:
    boards: memoryview  # [samples, 37], as the ONNX export takes them
    counters: memoryview  # [samples, 4]
    values: memoryview  # [samples, 1]
    policies: memoryview  # [samples, 158]


def read_samples(gipfel: Gipfel, shard: str, td_lambda: float = 0.85) -> Samples:
    samples = gipfel("samples_load", shard, td_lambda)
    count = gipfel("samples_count", samples)

    def array(part: str, code: Any, width: int) -> Any:
        copy = bytearray(c.string_at(gipfel(f"samples_{part}", samples), 4 * count * width))
        return memoryview(copy).cast(code, (count, width))

    try:
        return Samples(
            array("boards", "i", SPOTS),
            array("counters", "i", COUNTERS),
            array("values", "f", 1),
            array("policies", "f", ACTIONS),
        )
    finally:
        gipfel("samples_free", samples)


def play_opening(gipfel: Gipfel) -> None:
    model = gipfel("model_load", None)
    game = gipfel("game_new", "standard", None)
    search = gipfel("search_new", model)
    gipfel("search_set", search, "simulations", "400")
    for _ in range(4):
        value = c.c_float()
        choices = gipfel("model_evaluate", model, game, c.byref(value), None, 0)
        turn = gipfel("search_best_turn", search, game)
        print(f"{turn}, of {choices} turns; the mover's chance is {(1 + value.value) / 2:.0%}")
        gipfel("game_play", game, turn)
    gipfel("search_free", search)
    gipfel("game_free", game)
    gipfel("model_free", model)


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    gipfel = Gipfel(sys.argv[1])
    play_opening(gipfel)
    if len(sys.argv) > 2:
        samples = read_samples(gipfel, sys.argv[2])
        total = sum(samples.policies[0, action] for action in range(ACTIONS))
        print(f"{len(samples.boards)} samples; the first one's policy sums to {total:.3f}")


if __name__ == "__main__":
    main()
