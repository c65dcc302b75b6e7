"""Heroes of our own, in the shapes that other tools write."""

import base64
import json

from tor_desktop.exchange.importing import read_heroes


def bring(table, document, way=None, cultures=(), names=()):
    """Imports it as pasted text, and returns the report."""
    text = document if isinstance(document, str) else json.dumps(document)
    game = table.session.game
    batch = read_heroes(text.encode(), table.session, dict(cultures), dict(names))
    assert not batch.questions
    report = [f"{topic}: {text}" for each in batch.arrivals for topic, text in each.report(game)]
    table.session.commit(batch.actions(game, way))
    return "\n".join([*report, batch.remark])


def figures_of(table, name, item):
    game = table.session.game
    things = game.hooks.item_figures(game, game.hero(name))
    return next({key: each.total for key, each in found.items()} for _, thing, found in things if thing.name == item)


def _valued(**leaves):
    return {key: {"value": value} for key, value in leaves.items()}


def effect(path, value, name="New Effect", mode="add", **more):
    change = {"key": f"system.{path}", "type": mode, "value": value}
    return {"name": name, "disabled": False, "transfer": True, "system": {"changes": [change]}} | more


def item(kind, name, *effects, **leaves):
    return {
        "_id": f"id{name}".replace(" ", ""),
        "name": name,
        "type": kind,
        "effects": list(effects),
        "system": _valued(**leaves),
    }


def weapon(name, group, damage, injury, load, *effects, **more):
    return item("weapon", name, *effects, group=group, damage=damage, injury=injury, load=load, **more)


def armour(name, group, protection, load, *effects, **more):
    return item("armour", name, *effects, group=group, protection=protection, load=load, **{"equipped": True} | more)


def actor(*items, culture="BARDINGS", blessing="", endurance=25, hope=15, parry=14, notes="", **top):
    """A Barding of 5/7/2, who by the rules has 25 Endurance, 15 Hope and Parry 14."""
    system = {
        "attributes": _valued(strength=5, heart=7, wits="2"),
        "biography": _valued(
            culture=culture, culturalBlessing=blessing, calling="treasure-hunter", standardOfLiving="veryRich", age=31
        ),
        "stature": _valued(valour=3, wisdom=2),
        "commonSkills": {
            "awe": {"value": 3, **_valued(favoured=True)},
            "scan": {"value": 1, **_valued(favoured=False)},
        },
        "combatProficiencies": _valued(axes=0, spears=3),
        "resources": {
            "endurance": {"value": 19, "max": endurance},
            "hope": {"value": 9, "max": hope},
            "travelLoad": {"value": 2},
            "shadow": _valued(temporary=3, shadowScars=1),
        },
        "combatAttributes": _valued(parry=parry),
        "skillPoints": {"value": 7, **_valued(total=40)},
        "history": _valued(notes=notes),
        "stateOfHealth": _valued(weary=1, wounded=6),
        **_valued(adventurePoints=11, treasure=64),
    }
    source = {"worldId": "ford", "uuid": "Actor.a1", "coreVersion": "14.300"}
    stats = {"systemId": "tor2e", "exportSource": source}
    return {"name": "Sólveig", "type": "character", "system": system, "items": list(items), "_stats": stats} | top


def veteran_actor():
    return actor(
        weapon("Spear (1h)", "spears", 4, 16, 3),
        weapon("SPEAR (2H)", "spears", 4, 18, 0, twoHandWeapon=True),
        weapon("Nightthorn", "swords", 6, 16, 2, description="<p>Found in a <b>barrow</b></p>"),
        armour("Mail-shirt", "mail", 3, 7),
        armour("Shield", "shield", 2, 4),
        item("reward", "FELL (WEAPON)"),
        item("reward", "Cunning Make"),
        item("reward", "Reinforced", effect("bonuses.defense.shieldParry", 1)),
        item("virtues", "HARDINESS", effect("resources.endurance.max", 2)),
        item("virtues", "Prowess", effect("bonuses.tn.heart", -1)),
        item("virtues", "Raven-friend", description="<p>Ravens bring news.</p>"),
        item("trait", "STOUT-HEARTED (Bardings)", group="distinctiveFeature"),
        item("trait", "WILFUL", group="distinctiveFeature"),
        item("trait", "grasping", group="flaw"),
        item("miscellaneous", "Lantern", effect("bonuses.commonSkills.scan", 1), load=0),
        item("miscellaneous", "Anvil", load=2),
        item("mount", "Smoke", description="A grey mare"),
        notes="<p>Owes Glóin &amp; sons</p><p>See @UUID[Actor.x]{the innkeeper}</p>",
    )


def tracked(**own):
    """A Hobbit of 3/6/5: 21 Endurance, 16 Hope and Parry 17, with Confidence and Prowess on top."""
    return {
        "name": "Mirabélla", "culture": "Hobbits of the Shire", "calling": "Champion", "standard": "Common",
        "blessing": "Hobbit-Sense — a summary", "shadowPath": "Curse of Vengeance", "enemyLore": "Wargs",
        "features": "Merry, keen-eyed\n[Champion: Enemy-Lore]", "flaws": "Spiteful", "patron": "Bilbo", "age": "41",
        "strRating": 3, "hrtRating": 6, "witRating": 5, "strTN": 17, "hrtTN": 14, "witTN": 14,
        "endMax": 21, "endCur": 18, "hopeMax": 18, "hopeCur": "12", "parry": 17, "shadow": 2, "scars": 1,
        "load": 12, "fatigue": 1, "valour": 3, "wisdom": 3, "skillPts": 5, "advPts": 9, "treasure": 4,
        "skills": {name: {"rating": 3, "favoured": True} for name in ("Stealth", "Song", "Riddle")},
        "profs": {"Bows": 3, "Swords": 1}, "masteryFavoured": ["Song", "Riddle"],
        "virtuesList": [{"name": name, "desc": ""} for name in ("Confidence", "Prowess", "Mastery")],
        "weapons": [
            {"name": "Bow", "dmg": "4", "inj": "14", "load": "2", "prof": "Bows", "rewards": ["Grievous"]},
            {"name": "Spear", "dmg": "4", "inj": "18", "inj1h": "14", "inj2h": "16", "grip": "2h", "load": "3"},
        ],
        "armourNotes": "Leather Shirt", "armourProt": 1, "armourLoad": 1, "armourRewards": ["Cunning Make"],
        "shieldNotes": "Buckler", "shieldBase": 1, "shieldTotal": 1, "shieldLoad": 2,
        "rewardsList": [
            {"name": "Grievous", "appliedKind": "weapon", "appliedIdx": 0, "appliedLabel": "Bow"},
            {"name": "Cunning Make", "appliedKind": "armour", "appliedIdx": -1},
            {"name": "Fell", "appliedTo": "Spear"},
        ],
        "usefulItems": [{"name": "Tin whistle", "skill": "Song"}], "heir": {"name": "Poppy", "pe": 6},
    } | own  # fmt: skip


def roster(*heroes):
    return {"_tor2e": "roster-export-v1", "heroes": [{"character": each, "journal": None} for each in heroes]}


def share_code(hero):
    return base64.urlsafe_b64encode(json.dumps(hero, ensure_ascii=False).encode()).decode().rstrip("=")


def built(**own):
    """A Barding of 5/7/2 in the first edition: 29 Endurance with Resilience on top, and 15 Hope."""

    def arm(key, *stats, carried=True):
        return {
            "id": key,
            "carried": carried,
            "stats": dict(zip(("damage", "edge", "injury", "enc"), stats, strict=True)),
        }

    return {
        "version": "2", "edition": "12", "name": "Ing%F3lf%20%u0141", "culture": "barding", "calling": "treasureHunter",
        "standard": "prosperous", "culturalBlessing": "stoutHearted", "shadowWeakness": "dragonSickness",
        "specialties": ["oldLore", "burglary"], "features": ["trueHearted", "grasping"],
        "body": 5, "heart": 7, "wits": 2, "favouredbody": 8, "favouredheart": 8, "favouredwits": 5,
        "awe": 2, "persuade": 3, "favoured": ["persuade"], "custom": 2,
        "weaponSkills": [{"id": "(swords)", "rank": 3}, {"id": "greatBow", "favoured": True, "rank": 2}],
        "weaponGear": [
            arm("longSword", "7/9", "10", "16/18", "3"), arm("dagger", "3", "G", "12", "0"),
            arm("greatBow", "7", "10", "16", "3", carried=False),
        ],
        "gear": [{"id": "mailShirt", "enc": "12", "carried": True}],
        "virtues": ["resilience", "gifted"], "rewards": ["grievous", "dalishLongbow"],
        "endurance": "24", "startingEndurance": "31", "hope": "9", "startingHope": "15", "parry": "2", "damage": "5",
        "fatigueTravel": "1", "fatigueTotal": "16", "shadow": "3", "permanentShadow": "1", "totalShadow": "4",
        "armour": "3d", "headgear": "", "valour": "3", "wisdom": "3", "experience": "4", "total": "38",
        "advancementPoints": "6", "treasurePoints": "27", "standing": "2", "wounded": True, "woundTreated": True,
        "fellowshipNotesText": "Standing%20with%20ravens%201+1%0ASe%F1or%20%uD83D%uDC09",
        "taleOfYears": [{"year": "2947", "events": "Left%20Dale"}], "inventory": [{"slotNo": 0, "value": "Rope"}],
    } | own  # fmt: skip
