"""A world's own random draws, which a recording keeps apart from the seed that inference mustn't read."""

import numpy as np


def position(rng: np.random.Generator) -> str:
    """Where a stream stands, in hex: many JSON tools would round its 64-bit words."""
    return rng.bit_generator.state["state"]["state"].astype(">u8").tobytes().hex()


def resume(saved: str) -> np.random.Generator:
    """The stream that stood at that `position`."""
    bits, words = np.random.SFC64(0), np.frombuffer(bytes.fromhex(saved), ">u8").astype(np.uint64)
    bits.state = {"bit_generator": "SFC64", "state": {"state": words}, "has_uint32": 0, "uinteger": 0}
    return np.random.Generator(bits)
