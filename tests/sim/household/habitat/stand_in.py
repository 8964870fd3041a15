"""A child that speaks the protocol with no Habitat behind it."""

import ctypes
import os
import sys

sys.path.insert(0, os.getcwd())  # noqa: PTH109

from child.serving import Refusal, serve


class Requests:
    def __init__(self, memory):
        self.memory = memory

    def start(self):
        return {"modules": sorted(sys.modules)}

    def paint(self, value):
        self.memory[64:76] = bytes(range(value, value + 12))
        return [64, [2, 2, 3], "uint8"]

    def refuse(self):
        raise Refusal("No such scene.")

    def slip(self):
        return 1 / 0

    def crash(self):
        print("unable to find CUDA device 0", flush=True)
        os.abort()

    def hang(self, note=None):
        if note:
            open(note, "w", encoding="utf-8").close()  # noqa: PTH123
        ctypes.PyDLL(None).sleep(600)  # It keeps Python's lock, as a stuck graphics driver would.


serve(Requests)
