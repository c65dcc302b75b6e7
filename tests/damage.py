"""For damaging a document, one value at a time."""

ODD_VALUES = [None, True, -1, 0, 7, 10**6, 10**30, 1.5, "", "x", "eye", "\x00", [], [[]], ["x"], [0], {}, {"x": 1}]


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])
