"""One company for either edition, and some points of its map. Ada is a Barding, and Bo and Cy are not."""

from tests.table import barding, dwarf, ecgalf, gismund, hobbit

FIRST, SECOND = EDITIONS = "first-edition", "second-edition"
ROLES = {"guide": "Ada", "scouts": ["Bo"], "hunters": ["Bo"], "look_outs": ["Cy"]}


def seat(make_table, rules, **options):
    """Each has 10 Treasure. Ada and Bo could keep a holding of rating 6, and Cy could not."""
    if rules == FIRST:
        heroes = gismund(name="Ada", standing=4), ecgalf(name="Bo", standing=4), ecgalf(name="Cy")
    else:
        heroes = barding(name="Ada", valour=4), dwarf(name="Bo", valour=4), hobbit(name="Cy")
    return make_table(*(hero | {"treasure": 10} for hero in heroes), rules=rules, **options)


def spot(row):
    """The middle of that hex of column 10, on a map of the usual scale."""
    return {"x": 866, "y": 100 * row}


def named(table, kind):
    return {each["name"]: each for each in table.state[kind]}


def purses(table):
    return [hero["treasure"] for hero in table.state["heroes"]]


def gain_an_inn(table, **fields):
    table.do("add-holding", "Ada", **{"name": "Kettle", "kind": "Inn", "rating": 6} | fields)


def inn(table, owner="Ada"):
    return table.thing(owner, "holdings", "Kettle")


def play_a_year(table, roll, **fields):
    table.do("begin-phase", years_end=True)
    table.do("holding-upkeep", holding="Kettle", roll=roll, **fields)
    table.do("end-phase")


def meeting(table):
    return "encounter" if table.session.edition.id == FIRST else "council"


def part(table, **fields):
    """Ends the council or encounter, in which nothing has been rolled."""
    return table.do(f"end-{meeting(table)}", **fields, **({"abandon": True} if meeting(table) == "council" else {}))
