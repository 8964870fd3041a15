"""What runs in Habitat's process, as `python -m child`.

It has to work on Python 3.9 with only Habitat's own dependencies, so it never imports otherminds. A point
(x, y) of the floor plan is (x, floor, y) in Habitat.
"""
