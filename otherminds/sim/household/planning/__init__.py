"""What to do, given a goal and a memory.

A goal comes down to `aims`: `pursuits` finds them, by way of `chores`, `tastes` or `thwarting`, and `costs`
prices each action toward them. An assistant chooses among `errands` by their `rollouts`, and a learned one
from the `agenda`.
"""
