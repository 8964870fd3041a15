import numpy as np

from otherminds.agents.learned.maps import first_map, read_map

MAP = ("#..a", ".1#.", "0..a")


def read(seat, cells):
    planes = np.float32([[[mark == wanted for mark in row] for row in MAP] for wanted in "#a01"])
    layout = first_map([(5,), planes.shape], agents=2)
    return [
        part[0]
        for part in read_map(layout, np.append(np.ones(5, "f"), planes)[None], np.array([seat]), cells)
    ]


def offsets(rows):
    return {(4 * row[-5], 4 * row[-4]): row[1:4].tolist() for row in rows if row[0]}


def test_the_window_is_centred_on_the_agent_with_wall_beyond_the_map():
    walls, things, *_ = read(seat=1, cells=8)[0].reshape(4, 7, 7)
    drawn = ["".join(row) for row in np.where(walls, "#", np.where(things, "a", "."))]
    assert drawn == ["#######", "#######", "###..a#", "##..#.#", "##...a#", "#######", "#######"]


def test_each_marked_cell_has_a_row_with_its_offset_from_the_agent():
    assert offsets(read(seat=0, cells=8)[2]) == {
        (3, -2): [1, 0, 0],
        (3, 0): [1, 0, 0],
        (0, 0): [0, 1, 0],
        (1, -1): [0, 0, 1],
    }


def test_of_too_many_marked_cells_the_nearest_are_kept():
    assert offsets(read(seat=0, cells=3)[2]).keys() == {(0, 0), (1, -1), (3, 0)}
