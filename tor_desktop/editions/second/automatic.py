"""What happens by itself: as a phase opens and closes, and after any change to a hero."""

from msgspec.structs import replace

from tor_desktop.editions.second import figures, mounts, traits
from tor_desktop.editions.second.state import MOUNTS, TREASURE_SPENDING, Hero, Mount, SecondGame
from tor_desktop.editions.second.tables import Tables
from tor_desktop.rules.adventurers.belongings import make_good_lost_gear
from tor_desktop.rules.adventurers.corrections import kept_within
from tor_desktop.rules.adventurers.resting import RESTED
from tor_desktop.rules.names import fold
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.plans.costs import plans_ahead
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.state import Deed
from tor_desktop.rules.words import listed, sum_of

DOUBLED_HOPE = "doubled-hope"


def regain_hope(game: SecondGame, hero: Hero, amount: int) -> Hero:
    extra = traits.total_granted(game.tables, hero, lambda e: e.hope_regained) if amount else 0
    return game.change(hero, hope=min(hero.hope + amount + extra, figures.max_hope(game.tables, hero).total))


def phase_hope(tables: Tables, hero: Hero, *, yule: bool) -> tuple[int, str]:
    """How much Hope a phase restores, and why."""
    if yule and tables.recovery.yule_restores_all_hope:
        return figures.max_hope(tables, hero).total, "all of it at Yule"
    if not yule and (halving := traits.granted(tables, hero, lambda e: e.halves_hope_outside_yule)):
        return -(-hero.heart // 2), f"half of Heart {hero.heart}: {halving[0][0]}"
    if yule:
        return hero.heart, f"House rule: Yule restores Hope equal to Heart ({hero.heart})"
    return hero.heart, f"Heart {hero.heart}"


def is_where_hope_doubles(tables: Tables, hero: Hero, place: str) -> bool:
    return any(fold(home) in fold(place) for _, home in traits.granted(tables, hero, lambda e: e.doubles_hope_in))


def _recover_hope(game: SecondGame, hero: Hero) -> str:
    """Returns a phrase for it."""
    phase = parts.need_phase_of(game, hero)
    tables = game.tables
    amount, why = phase_hope(tables, hero, yule=phase.years_end)
    doubled = is_where_hope_doubles(tables, hero, phase.place)
    rested = regain_hope(game, hero, amount * 2 if doubled else amount)
    unchanged = "Hope is already full" if amount else "No Hope is regained"
    hope = f"Hope {hero.hope} → {rested.hope}" if rested.hope != hero.hope else unchanged
    if doubled:
        why += ", doubled"
    why += "".join(f", +{extra} for {name}" for name, extra in traits.granted(tables, hero, lambda e: e.hope_regained))
    detail = why if rested.hope != hero.hope else ""
    parts.record(
        game, hero, Deed(step=parts.RECOVERY, key=DOUBLED_HOPE if doubled else "hope", text=hope, detail=detail)
    )
    is_held_back = phase.years_end and rested.hope < figures.max_hope(tables, hero).total
    return f"{hope} (a house rule limits it to Heart {hero.heart})" if is_held_back else hope


def open_part(game: SecondGame, hero: Hero) -> None:
    phase = parts.need_phase_of(game, hero)
    tables = game.tables
    news = [_recover_hope(game, hero)]
    if phase.years_end and hero.wits:
        funds.earn(game, hero, "skill_points", hero.wits)
        news.append(f"+{sum_of(hero.wits, 'skill_points')}")
        gained = {"skill_points": hero.wits}
        deed = Deed(step=parts.RECOVERY, key="yule", text=news[-1], detail=f"Wits {hero.wits}, at Yule", gained=gained)
        parts.record(game, hero, deed)
    for name, _ in traits.granted(tables, hero, lambda e: e.rumours):
        news.append(f"a rumour is due ({name})")
        parts.record(game, hero, Deed(step=parts.RECOVERY, key="rumour", text="Hears a rumour", detail=name))
    strays = [mount for mount in mounts.stabled(game, hero) if mount.lost == "strayed"]
    for mount in strays:
        news.append(f"{mount.name} is back")
        parts.record(game, hero, Deed(step=parts.RECOVERY, key="mount", text=news[-1], detail="at no cost"))
    if hero.carried_treasure or hero.pack_treasure or any(mount.treasure for mount in hero.mounts):
        news.append("all Treasure is stowed")
    if figures.is_ill_favoured(tables, hero):
        game.say(f"{hero.name} ended the adventure at the limit of Shadow; by the rules such a hero leaves play.", hero)
    herd = tuple(replace(mount, treasure=0, lost=None if mount in strays else mount.lost) for mount in hero.mounts)
    game.change(hero, carried_treasure=0, pack_treasure=0, mounts=herd)
    news += make_good_lost_gear(game, game.hero(hero.id))
    game.say(f"{hero.name}: {listed(news)}.", hero)


def feed_mounts(game: SecondGame, hero: Hero) -> None:
    if game.uses(MOUNTS):
        game.change(hero, mounts=tuple(mount if mount.lost else _fed(game, hero, mount) for mount in hero.mounts))


def _fed(game: SecondGame, hero: Hero, mount: Mount) -> Mount:
    kind = mounts.type_of(game.tables, mount)
    if (phase := parts.phase_of(game, hero)) and phase.number <= mount.granted_after:
        return mount
    if not kind.feed:
        return replace(mount, underfed=False)
    price = mounts.feed_price(game.tables, hero, kind)
    at_hand = funds.available(game, hero, "treasure")
    underfed = price > at_hand
    paid = {}
    if underfed:
        detail = f"feed costs {price} Treasure; {hero.name} has {at_hand}"
    elif price:
        paid = funds.pay(game, hero, "Feed", treasure=price)
        detail = f"paid {price} Treasure"
    else:
        detail = f"free for one who is {traits.living_of(game.tables, hero).name}"
    state = "goes underfed" if underfed else "is fed"
    text = f"{mount.name} {state}"
    parts.record(game, hero, Deed(step=parts.ENDING, key="feed", text=text, detail=detail, spent=paid))
    game.say(f"{hero.name}'s {mounts.in_full(game.tables, mount)} {state}: {detail}.", hero)
    return replace(mount, underfed=underfed)


def close_phase(game: SecondGame) -> None:
    """A new adventure starts with a full pool, unsung songs and the Eye at rest."""
    songs = tuple(replace(song, sung=False) for song in game.company.songs)
    game.change_company(fellowship_spent=0, eye_gained=0, songs=songs)


def living_by_threshold(tables: Tables, hero: Hero) -> str:
    """The book's Standard of Living, which rises with Treasure and never falls by itself."""
    reached = (key for key, living in tables.living.items() if 0 < living.threshold <= hero.treasure)
    return max((hero.standard_of_living, *reached), key=lambda key: traits.living_rank(tables, key))


def settle_hero(game: SecondGame, hero: Hero, before: Hero) -> None:
    tables = game.tables
    if not game.uses(TREASURE_SPENDING) and hero.treasure > before.treasure:
        living = living_by_threshold(tables, hero)
        if living != hero.standard_of_living:
            hero = replace(hero, standard_of_living=living)
            game.say(f"With {hero.treasure} Treasure, {hero.name} is now {tables.living[living].name}.", hero)
    most = figures.max_endurance(tables, hero).total
    most_before = figures.max_endurance(tables, before).total
    endurance = kept_within(hero.endurance, before.endurance, most, most_before)
    most = figures.max_hope(tables, hero).total
    most_before = figures.max_hope(tables, before).total
    hope = kept_within(hero.hope, before.hope, most, most_before)
    plans = plans_ahead(tables, hero)
    hero = _without_past_ailments(replace(hero, endurance=endurance, hope=hope, plans=plans))
    game.put(_with_treasure_placed(game, hero))


def _without_past_ailments(hero: Hero) -> Hero:
    """What was rolled for one wound or poison does not count for the next."""
    suffered = {"wound": hero.wound, "poison": hero.poison}
    return replace(
        hero,
        poison_rolled=hero.poison_rolled if hero.poison else 0,
        healing_failed=tuple(each for each in hero.healing_failed if suffered[each]),
    )


def _with_treasure_placed(game: SecondGame, hero: Hero) -> Hero:
    """Spending takes stowed Treasure first, then what mounts carry, then what the hero does."""
    carried = min(hero.carried_treasure, hero.treasure)
    packed = min(hero.pack_treasure, hero.treasure - carried, mounts.pack_capacity(game, hero))
    left = hero.treasure - carried - packed
    herd = []
    for mount in hero.mounts:
        laden = mount.treasure and min(mount.treasure, left)
        left -= laden
        is_led = laden > mounts.capacity(game.tables, mount, led=False).total
        herd.append(replace(mount, treasure=laden, led=is_led))
    return replace(hero, carried_treasure=carried, pack_treasure=packed, mounts=tuple(herd))


def rest_for_months(game: SecondGame, hero: Hero) -> None:
    if not (hero.wound and hero.wound.dying) and _rested(game, hero) != hero:
        game.say(f"{hero.name} is rested and whole.", hero, kind=RESTED)


def _rested(game: SecondGame, hero: Hero) -> Hero:
    return game.change(
        hero, endurance=figures.max_endurance(game.tables, hero).total, fatigue=0, wound=None, poison=None
    )


def spend_quiet_year(game: SecondGame, hero: Hero) -> None:
    dying = hero.wound and hero.wound.dying
    game.require(not dying, Kind.PENDING, f"{hero.name} is dying, and needs first aid before any year can pass.")
    herd = tuple(replace(mount, lost=None) if mount.lost == "strayed" else mount for mount in hero.mounts)
    mended = _rested(game, game.change(hero, mounts=herd))
    if (rested := regain_hope(game, mended, phase_hope(game.tables, hero, yule=True)[0])) != hero:
        game.say(f"{hero.name} is rested and whole, with {rested.hope} Hope.", hero)
