from otherminds.programs import person


@person
def routine(me):
    way = me.move("left")
    while True:
        yield from way
        way = way.turned(2)
        if me.stalled():
            yield me.wait()
