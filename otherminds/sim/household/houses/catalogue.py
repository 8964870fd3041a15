"""Everyday furniture and things: their sizes, and where they are usually found."""

from typing import NamedTuple

from otherminds.sim.household.houses.house import CLEAN, FILLED, ON, Thing


class Piece(NamedTuple):
    """A kind of furniture."""

    width: float
    depth: float
    height: float
    container: bool = False
    tap: bool = False


ROOMS = {
    "kitchen": {
        "counter": Piece(1.0, 0.6, 0.9),
        "sink": Piece(0.8, 0.6, 0.9, tap=True),
        "kitchen table": Piece(0.9, 0.6, 0.75),
        "fridge": Piece(0.6, 0.6, 1.8, container=True),
        "cupboard": Piece(0.8, 0.5, 1.9, container=True),
        "drawer": Piece(0.5, 0.6, 0.9, container=True),
        "dishwasher": Piece(0.6, 0.6, 0.85, container=True),
        "pantry": Piece(0.8, 0.5, 2.0, container=True),
    },
    "living room": {
        "sofa": Piece(1.4, 0.8, 0.45),
        "dining table": Piece(1.2, 0.9, 0.75),
        "coffee table": Piece(0.9, 0.5, 0.4),
        "bookshelf": Piece(0.9, 0.3, 1.2),
        "sideboard": Piece(1.0, 0.45, 0.8, container=True),
    },
    "bedroom": {
        "bed": Piece(1.2, 1.9, 0.55),
        "nightstand": Piece(0.45, 0.4, 0.55),
        "wardrobe": Piece(1.0, 0.6, 2.0, container=True),
        "dresser": Piece(0.9, 0.45, 0.9, container=True),
    },
    "hall": {"hall table": Piece(0.9, 0.35, 0.8), "closet": Piece(0.9, 0.6, 2.0, container=True)},
    "bathroom": {"basin": Piece(0.6, 0.45, 0.85, tap=True), "cabinet": Piece(0.6, 0.3, 1.6, container=True)},
    "study": {
        "desk": Piece(1.2, 0.6, 0.75),
        "armchair": Piece(0.8, 0.8, 0.45),
        "filing cabinet": Piece(0.45, 0.6, 1.1, container=True),
    },
    "utility room": {"washer": Piece(0.6, 0.6, 0.85, container=True), "shelf": Piece(1.0, 0.4, 1.2)},
    "sunroom": {"bench": Piece(1.2, 0.45, 0.45), "chest": Piece(0.9, 0.5, 0.5, container=True)},
}
"""Every generated house has the first three."""

PIECES = {kind: piece for pieces in ROOMS.values() for kind, piece in pieces.items()}


def _thing(kind: str, centimetres: tuple[int, int, int], usual: str, can_be: int = 0) -> Thing:
    width, depth, height = (size / 100 for size in centimetres)
    return Thing(kind, kind, (width, depth, height), tuple(usual.split(", ")), can_be)


_THINGS = (
    _thing("plate", (24, 24, 2), "cupboard, sideboard, desk", CLEAN),
    _thing("bowl", (15, 15, 7), "cupboard, sideboard, bench", CLEAN | FILLED),
    _thing("mug", (11, 8, 10), "desk, cupboard, bookshelf", CLEAN | FILLED),
    _thing("glass", (7, 7, 13), "sideboard, cupboard, basin", CLEAN | FILLED),
    _thing("fork", (3, 19, 2), "drawer, sideboard, sink", CLEAN),
    _thing("knife", (2, 22, 1), "drawer, sideboard, counter", CLEAN),
    _thing("spoon", (4, 18, 2), "drawer, sideboard, sink", CLEAN),
    _thing("napkin", (15, 15, 1), "dresser, sideboard, shelf"),
    _thing("milk", (8, 8, 22), "hall table, counter, bench"),
    _thing("cheese", (12, 8, 5), "counter, hall table, shelf"),
    _thing("eggs", (16, 11, 7), "hall table, shelf, counter"),
    _thing("juice", (9, 7, 24), "bench, hall table, sideboard"),
    _thing("butter", (11, 7, 4), "counter, hall table, bench"),
    _thing("rice", (12, 7, 18), "shelf, hall table, counter"),
    _thing("pasta", (8, 5, 27), "hall table, closet, counter"),
    _thing("cereal", (20, 7, 29), "bench, sideboard, counter"),
    _thing("biscuits", (20, 6, 6), "desk, sideboard, cupboard"),
    _thing("apple", (8, 8, 8), "counter, bench, hall table"),
    _thing("book", (14, 21, 3), "bookshelf, desk, dresser"),
    _thing("magazine", (21, 28, 1), "hall table, armchair, bookshelf"),
    _thing("spectacles", (14, 5, 4), "desk, dresser, basin"),
    _thing("blanket", (35, 30, 10), "wardrobe, chest, closet"),
    _thing("cushion", (35, 35, 12), "armchair, wardrobe, bench"),
    _thing("lamp", (15, 15, 30), "desk, bookshelf, shelf", ON),
    _thing("radio", (22, 9, 13), "bookshelf, counter, shelf", ON),
    _thing("vase", (12, 12, 25), "sideboard, bench, bookshelf", CLEAN | FILLED),
    _thing("jug", (18, 12, 21), "cupboard, shelf, sideboard", CLEAN | FILLED),
    _thing("keys", (7, 4, 2), "hall table, drawer, dresser"),
    _thing("phone", (7, 15, 1), "nightstand, desk, sofa", ON),
    _thing("wallet", (11, 9, 2), "hall table, dresser, nightstand"),
    _thing("remote", (5, 18, 2), "sofa, coffee table, sideboard"),
    _thing("laptop", (32, 22, 2), "desk, dining table, bed", ON),
    _thing("notebook", (15, 21, 2), "desk, filing cabinet, nightstand"),
    _thing("pen", (1, 14, 1), "desk, drawer, filing cabinet"),
    _thing("scissors", (8, 20, 1), "drawer, filing cabinet, desk"),
    _thing("torch", (4, 16, 4), "closet, drawer, shelf", ON),
    _thing("umbrella", (6, 30, 6), "closet, hall table, wardrobe"),
    _thing("hat", (26, 28, 12), "closet, wardrobe, hall table"),
    _thing("scarf", (25, 18, 5), "wardrobe, closet, dresser"),
    _thing("jumper", (32, 28, 7), "wardrobe, dresser, washer", CLEAN),
    _thing("towel", (30, 22, 7), "cabinet, washer, wardrobe", CLEAN),
    _thing("soap", (9, 6, 3), "basin, cabinet, sink"),
    _thing("toothbrush", (2, 19, 2), "basin, cabinet"),
    _thing("medicine", (5, 5, 9), "cabinet, nightstand, dresser"),
    _thing("sponge", (10, 7, 3), "sink, shelf, basin"),
    _thing("kettle", (22, 15, 23), "counter, cupboard", FILLED | ON),
    _thing("pan", (26, 44, 6), "cupboard, sink, counter", CLEAN),
    _thing("candle", (7, 7, 10), "sideboard, dining table, chest"),
    _thing("cards", (6, 9, 2), "sideboard, chest, coffee table"),
    _thing("diary", (13, 19, 2), "dresser, nightstand, filing cabinet"),
)
THINGS = {thing.kind: thing for thing in _THINGS}
