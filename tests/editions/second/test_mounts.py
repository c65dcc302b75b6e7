import pytest

from tests.table import barding, dwarf


def rider(*mounts, **more):
    return barding(mounts=[{"name": name, "type": kind} for name, kind in mounts], **more)


@pytest.mark.parametrize(
    ("kind", "price", "vigour", "ridden", "led", "feed_if_common"),
    [
        ("Old horse or pony", 2, 0, 10, 10, 0),
        ("Small pony or a mule", 4, 1, 10, 40, 0),
        ("Pack-pony", 6, 1, 20, 80, 0),
        ("Hobby", 6, 1, 10, 40, 0),
        ("Battle-trained Hobby", 10, 1, 10, 40, 0),
        ("Work horse", 8, 2, 10, 40, 0),
        ("Draught horse", 10, 2, 20, 80, 0),
        ("Rouncey", 10, 2, 10, 40, 0),
        ("Battle-trained Rouncey", 14, 2, 10, 40, 0),
        ("Palfrey", 14, 3, 10, 40, 1),
        ("Battle-trained Palfrey", 18, 3, 10, 40, 1),
        ("Courser", 24, 3, 10, 40, 1),
        ("Destrier", 30, 3, 20, 80, 2),
    ],
)
def test_every_mount_for_sale(make_table, kind, price, vigour, ridden, led, feed_if_common):
    table = make_table(rider(treasure=50, standard_of_living="Common"))
    table.do("begin-phase", years_end=True)
    table.do("acquire-mount", "Idunn", type=kind, name="New")
    mount = table.thing("Idunn", "mounts", "New")
    assert (50 - table["Idunn"]["treasure"], mount["vigour"], mount["carries_ridden"], mount["carries_led"]) == (
        price,
        vigour,
        ridden,
        led,
    )
    table.do("end-phase")
    assert table["Idunn"]["treasure"] == 50 - price - feed_if_common


def test_a_merah_is_only_granted(make_table):
    table = make_table(rider(treasure=500))
    table.do("begin-phase")
    assert "Merah" in table.refuse("not-allowed", "acquire-mount", "Idunn", type="Merah")
    table.do("set-mount", "Idunn", type="Merah", name="Snow")
    assert (table.thing("Idunn", "mounts", "Snow")["vigour"], table["Idunn"]["treasure"]) == (4, 500)


def test_an_exchange_costs_the_difference_never_pays_back_and_uses_the_spend(make_table):
    table = make_table(rider(("Dapple", "Work horse"), treasure=30))
    table.do("begin-phase")
    table.do("acquire-mount", "Idunn", type="Palfrey", name="Lark", exchange="dapple")
    table.next_phase()
    table.do("acquire-mount", "Idunn", type="draught horse", name="Ox", exchange="Lark")
    assert (table["Idunn"]["treasure"], [mount["name"] for mount in table["Idunn"]["mounts"]]) == (24, ["Ox"])
    table.refuse("already-done", "raise-standing", "Idunn")


def test_a_strayed_mount_comes_back_free(make_table):
    table = make_table(dwarf(treasure=12, mounts=[{"name": "Bill", "type": "Pack-pony"}]))
    table.do("lose-mount", "Náin", mount="Bill")
    assert table["Náin"]["mounts"] == []
    table.do("begin-phase")
    table.do("raise-standing", "Náin")
    assert table.thing("Náin", "mounts", "Bill")["type"] == "Pack-pony"


def test_a_fallen_mount_is_replaced_at_half_price_once(make_table):
    table = make_table(rider(("Storm", "Battle-trained Rouncey"), treasure=30))
    table.do("lose-mount", "Idunn", mount="Storm", in_battle=True)
    table.do("begin-phase")
    assert table["Idunn"]["mounts"] == []
    for name, left in (("Gale", 23), ("Rain", 9)):
        table.next_phase()
        table.do("acquire-mount", "Idunn", type="Battle-trained Rouncey", name=name)
        assert table["Idunn"]["treasure"] == left


def test_winter_feed(make_table):
    table = make_table(rider(("Lark", "Palfrey"), ("Thunder", "Destrier"), treasure=1))
    table.do("begin-phase")
    table.next_phase(years_end=True)
    table.do("end-phase")
    assert [mount["underfed"] for mount in table["Idunn"]["mounts"]] == [False, True]
    assert table["Idunn"]["treasure"] == 1
    table.do("award", treasure=2)
    table.do("begin-phase", years_end=True)
    table.do("end-phase")
    assert (table.thing("Idunn", "mounts", "Thunder")["underfed"], table["Idunn"]["treasure"]) == (False, 1)


def test_a_mount_carries_treasure_within_its_capacity(make_table):
    table = make_table(rider(("Dapple", "Work horse"), treasure=45, carried_treasure=5))
    table.refuse("not-allowed", "place-treasure", "Idunn", mount="Dapple", amount=11, led=False)
    table.do("place-treasure", "Idunn", mount="Dapple", amount=40, led=True)
    assert table["Idunn"]["load"] == 2 + 5
    table.refuse("cannot-afford", "place-treasure", "Idunn", amount=6)
    table.do("move-treasure", to="company", amount=42, **{"from": "Idunn"})
    assert (table["Idunn"]["load"], table.thing("Idunn", "mounts", "Dapple")["treasure"]) == (2 + 3, 0)


def test_the_bree_pony_has_vigour_4(make_table):
    table = make_table(barding(culture="Men of Bree", virtues=["Bree-pony"], mounts=[{"type": "Pack-pony"}]))
    assert table["Idunn"]["mounts"][0]["vigour"] == 4


def test_a_mount_that_falls_during_a_phase_is_not_replaced_at_half_price_in_it(make_table):
    table = make_table(barding(treasure=40, mounts=[{"name": "Ash", "type": "Work horse"}]))
    table.do("begin-phase")
    table.do("lose-mount", "Idunn", mount="Ash", in_battle=True)
    table.do("acquire-mount", "Idunn", type="Work horse")
    # The house rules' price of a Work horse is 8.
    assert table["Idunn"]["treasure"] == 32
