"""The pieces that pages show of a holding: its chart, its dice, and the buttons of its upkeep."""

from msgspec.structs import replace

from tor_desktop.rules.dice import EYE, best
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.odds import FACES, Footing, Fortune, fortune_of
from tor_desktop.rules.holdings.records import Holding, Upkeep
from tor_desktop.rules.holdings.shares import heroes_of, owner_name
from tor_desktop.rules.holdings.tending import SettleHolding, TendHolding, why_too_far
from tor_desktop.rules.holdings.upkeep import HoldingUpkeep, NameShortfall, RollHoldings, is_lean, outcome_of, roll_of
from tor_desktop.rules.holdings.works import TellStory, ideas_for
from tor_desktop.rules.phases.parts import phase_of
from tor_desktop.rules.state import Hero
from tor_desktop.rules.words import capitalised, dotted, listed, signed, uncapitalised
from tor_desktop.sheet.building import (
    asking,
    captioned,
    menu,
    menu_of,
    note,
    offer,
    saying,
)
from tor_desktop.sheet.cells import (
    Across,
    Bar,
    Button,
    Cell,
    Chart,
    Die,
    Emblem,
    Input,
    Size,
    Stack,
    Style,
    Text,
    Tint,
    Wrap,
)
from tor_desktop.sheet.commands import Ask, Do
from tor_desktop.sheet.forms import Field, form
from tor_desktop.sheet.pages import Row
from tor_desktop.views.emblems import holding_emblem, holding_shield_form
from tor_desktop.views.holding_forms import picture_form, story_form
from tor_desktop.views.lands.links import to_holding

WIZARD = "upkeep"
_WIDTH_OF_A_FACE = 36


def chart(holding: Holding) -> Chart:
    return Chart(
        tuple(
            Bar(str(each.year), each.earned - each.shortfall, best(each.faces), f"{roll_of(each)}: {outcome_of(each)}")
            for each in holding.history
            if each.faces
        )
    )


def owners_in_words(game: SharedGame, holding: Holding) -> str:
    if holding.shares:
        return f"shared by {listed(owner_name(game, each) for each in holding.shares)}"
    keeper = status.keeper(game, holding)
    return f"the company's, kept by {keeper.name}" if holding.company else f"{keeper.name}'s"


def particulars(game: SharedGame, holding: Holding) -> str:
    return dotted(
        owners_in_words(game, holding),
        holding.place and f"at {holding.place}",
        "in the homeland" if holding.homeland else "abroad",
        "" if holding.yields_wealth else "yields no Treasure",
        "" if status.keeper(game, holding).status == "active" or holding.destroyed else "idle until it passes on",
    )


def settlement(game: SharedGame, holding: Holding, style: Style = "link") -> Button:
    ways = (
        offer(game, "Worsen its rating", SettleHolding(holding=holding.id, outcome="worsen")),
        offer(game, "Destroy it", SettleHolding(holding=holding.id, outcome="destroy")),
        offer(game, "Spare it", SettleHolding(holding=holding.id, outcome="spare")),
    )
    return menu("Leave it untended…", ways, style, name=f"Leave {holding.name} untended")


def tending(
    game: SharedGame, holding: Holding, label: str = "Tend", style: Style = "link", hero: Hero | None = None
) -> Button:
    """By the `hero`, or else its keeper. If they are elsewhere they go there, which the button says."""
    tender = hero or status.keeper(game, holding)
    must_go = bool(why_too_far(game, holding, tender))
    action = TendHolding(holding=holding.id, hero=tender.id if holding.shares else None, go_there=must_go)
    name = f"Tend {holding.name}" if tender.id == holding.hero else f"{tender.name} tends {holding.name}"
    tip = saying(f"{tender.name} then spends the phase at {holding.place or 'home'}.") if must_go else None
    return offer(game, f"Go and {uncapitalised(label)}" if must_go else label, action, style, name=name, tip=tip)


def tending_offers(game: SharedGame, holding: Holding, label: str = "Tend", style: Style = "link") -> list[Button]:
    """The keeper's, and that of each other owner who can."""
    keeper, *others = heroes_of(game, holding)
    theirs = (replace(tending(game, holding, label, style, hero), label=f"{hero.name} tends") for hero in others)
    return [tending(game, holding, label, style, keeper), *(each for each in theirs if not each.refusal)]


def story_prompt(game: SharedGame, holding: Holding) -> tuple[Button, ...]:
    """Once a roll has brought something worth telling, until it is told."""
    upkeep = status.upkeep_this_phase(game, holding)
    if not (upkeep and upkeep.faces and not upkeep.story and ideas_for(game.tables.holdings, holding, upkeep)):
        return ()
    name = f"Tell what happened at {holding.name}"
    return (asking("Tell what happened…", story_form(game, holding, upkeep), name=name),)


_TINTS: dict[Fortune, Tint] = {"disaster": "bad", "lean": "poor", "even": "", "profit": "good", "fortune": "best"}


def tinted_die(game: SharedGame, face: int, earned: int, *, is_small: bool = True) -> Die:
    return Die(face, is_small=is_small, tint=_TINTS[fortune_of(game.tables.holdings, face, earned)])


def faces_row(game: SharedGame, holding: Holding) -> Row:
    """What each face of the Feat die would bring."""
    rules = game.tables.holdings
    footing = Footing.of(rules, holding)
    better = footing.improved(holding.rating)
    cells = []
    for face in FACES:
        earned = footing.earnings(holding.rating, face)
        captions: dict[Fortune, str] = {
            "disaster": "disaster",
            "lean": "lean",
            "even": "–",
            "profit": signed(earned),
            "fortune": f"to {better}" if better != holding.rating else "fortune",
        }
        caption = Text(captions[fortune_of(rules, face, earned)], "small", align="centre")
        cells.append(Stack((Across((tinted_die(game, face, earned),), "centre"), caption)))
    return (Wrap(tuple(cells), _WIDTH_OF_A_FACE, is_close=True),)


def rolling(game: SharedGame, holding: Holding, style: Style = "link") -> tuple[Cell, ...]:
    upkeep = HoldingUpkeep(holding=holding.id)
    dice = status.dice_for(game, holding)
    roll = Button(
        "Roll" if dice == 1 else f"Roll {dice} dice",
        Do((upkeep,), at_once=True),
        style=style,
        name=f"Roll for {holding.name}",
    )
    hint = "1 to 10, E or G" if dice == 1 else f"{dice} faces, such as “7 G”"
    typed = Input(Field("roll", f"Feat die for {holding.name}", "dice", hint=hint), upkeep, "boxed", at_once=True)
    return roll, Text("or enter"), typed


def shortfall(game: SharedGame, holding: Holding) -> tuple[Button, ...]:
    """Offered once a lean year has been rolled."""
    upkeep = status.upkeep_this_phase(game, holding)
    if not (upkeep and is_lean(game, upkeep) and not upkeep.shortfall and phase_of(game, status.keeper(game, holding))):
        return ()
    action = NameShortfall(holding=holding.id, amount=0)
    amount = Field("amount", "Treasure short", "number")
    lean = "A lean year costs nothing unless the Loremaster says so."
    return (asking("Name a shortfall…", form(f"A lean year at {holding.name}", action, amount, note=lean)),)


def correcting(game: SharedGame, holding: Holding) -> Button:
    die = Field("roll", "The right face", "dice", hint="1 to 10, E or G; two if it was tended.", required=True)
    asked = form(f"Correct the roll for {holding.name}", HoldingUpkeep(holding=holding.id), die)
    return Button(
        "Correct the roll…", Ask(asked, at_once=True), style="quiet", name=f"Correct the roll for {holding.name}"
    )


def _tender(game: SharedGame, holding: Holding, hero: Hero) -> str:
    way = f"to {holding.place}" if holding.place else "home"
    return f"{hero.name} goes {way}" if why_too_far(game, holding, hero) else hero.name


def _tending_fields(game: SharedGame, due: list[Holding]) -> list[Field]:
    """A tick for each that only its keeper can tend, and a choice for each of the others."""
    ticks = []
    choices = []
    for holding in due:
        able = [hero for hero in heroes_of(game, holding) if not tending(game, holding, hero=hero).refusal]
        if [hero.id for hero in able] == [holding.hero]:
            ticks.append((holding.id, f"{holding.name} ({_tender(game, holding, able[0])})"))
        elif able:
            options = (("", "Nobody"), *((hero.id, _tender(game, holding, hero)) for hero in able))
            choices.append(Field(f"tenders.{holding.id}", f"Who tends {holding.name}", "choice", "", options))
    return [*([Field("tend", "Tend first", "several", (), tuple(ticks))] if ticks else []), *choices]


def roll_all(game: SharedGame, style: Style = "plain") -> Button:
    """Asks first about tending, wherever that is still open."""
    due = status.ready_to_roll(game)
    if not (tenders := _tending_fields(game, due)):
        return offer(game, "Roll all holdings", RollHoldings(), style, icon="dice-d12")
    dice = (Field(f"rolls.{each.id}", f"Dice for {each.name}", "dice", hint="Blank to roll") for each in due)
    why = (
        "Tending is the undertaking of any one owner. It mends a disaster, and rolls the better of two Feat dice. "
        "If you roll your own, type both, such as “7 G”."
    )
    asked = form("Roll all holdings", RollHoldings(go_there=True), *tenders, *dice, verb="Roll", note=why)
    return asking("Roll all holdings", asked, style, icon="dice-d12")


def shield(game: SharedGame, holding: Holding, size: Size = "small") -> Emblem:
    """A click on it chooses another, or a picture."""
    ways = asking("Shield…", holding_shield_form(game.tables, holding)), asking("Picture…", picture_form(holding))
    emblem = holding_emblem(game.tables, holding, size, menu_of(ways))
    return replace(emblem, name=f"Shield of {holding.name}")


def summary_rows(game: SharedGame, holding: Holding) -> list[Row]:
    title = Text(holding.name, "strong", command=to_holding(holding))
    state = dotted(
        "the company's" if holding.company else "",
        "shared" if holding.shares else "",
        "troubled" if holding.troubles else "",
        f"rating {holding.rating}",
    )
    rows: list[Row] = [(Across((shield(game, holding), title)), Text(state, "warning" if holding.troubles else "body"))]
    return rows + ([(chart(holding),)] if chart(holding).bars else [])


def what_happened(game: SharedGame, holding: Holding, upkeep: Upkeep) -> str:
    fortune = fortune_of(game.tables.holdings, best(upkeep.faces), upkeep.earned)
    if fortune == "disaster":
        return "Disaster strikes. It must be mended in the next phase, or it may be worsened or lost."
    if fortune == "lean" and not upkeep.shortfall:
        return "A lean year. It barely pays its way."
    if fortune == "profit":
        return f"A good year. It brings {signed(upkeep.earned)} Treasure."
    return f"{capitalised(outcome_of(upkeep))}."


def portions_in_words(game: SharedGame, upkeep: Upkeep) -> str:
    moved = ((owner, portion.moved) for owner, portion in upkeep.portions.items() if portion.moved)
    return ", ".join(f"{owner_name(game, owner)} {signed(amount)}" for owner, amount in moved)


def _result_rows(game: SharedGame, holding: Holding, upkeep: Upkeep) -> list[Row]:
    kept = upkeep.faces.index(best(upkeep.faces))
    dice = (
        tinted_die(game, face, upkeep.earned, is_small=False) if place == kept else Die(face, kept=False)
        for place, face in enumerate(upkeep.faces)
    )
    told = Text(what_happened(game, holding, upkeep), "warning" if best(upkeep.faces) == EYE else "strong")
    telling = TellStory(holding=holding.id, year=upkeep.year)
    story = Field("story", f"What happened at {holding.name}", value=upkeep.story, hint="Tell what happened…")
    rows: list[Row] = [
        (Across((*dice, captioned(told, portions_in_words(game, upkeep)))),),
        (Input(story, telling, "boxed", at_once=True),),
    ]
    if not upkeep.story and (ideas := ideas_for(game.tables.holdings, holding, upkeep)):
        rows.append((Text("Or take one of these:", "small"),))
        rows += [(Text(idea, "story", command=Do((replace(telling, story=idea),), at_once=True)),) for idea in ideas]
    return [*rows, (Wrap((*shortfall(game, holding), correcting(game, holding))),)]


def upkeep_rows(game: SharedGame, holding: Holding) -> list[Row]:
    """What it asks for in this phase, or what its roll has brought."""
    rows: list[Row] = []
    if status.is_trouble_due(game, holding):
        ways = (*tending_offers(game, holding, "Tend it", "plain"), settlement(game, holding, "plain"))
        rows += [(Text("Its disaster must be dealt with in this phase.", "warning"),), (Wrap(ways),)]
    upkeep = status.upkeep_this_phase(game, holding)
    if status.is_roll_due(game, holding):
        if status.is_tended(game, holding):
            rows.append((Text("Tended: the better of its dice counts.", mark="done"),))
        elif not status.is_trouble_due(game, holding):
            offers = tending_offers(game, holding, "Tend it first", "plain")
            rows.append((Wrap((*offers, Text("for a second die", "muted"))),))
        waiting = note(f"{holding.kept_by} keeps it, and rolls for it.")
        rows.append(waiting if holding.kept_by else (Across(rolling(game, holding, "primary")),))
    elif phase_of(game, status.keeper(game, holding)) and upkeep and upkeep.faces:
        rows += _result_rows(game, holding, upkeep)
    elif holding.troubles and not rows:
        rows.append((Text("Troubled: it must be tended in the next phase, or suffer for it.", "warning"),))
    return rows


def holdings_summary(game: SharedGame, hero: Hero) -> dict[str, str]:
    return {"The company's purse": str(game.company.treasure)} | {
        holding.name: dotted(
            f"rating {holding.rating}",
            "troubled" if holding.troubles else "",
            "tended" if status.is_tended(game, holding) else "",
        )
        for holding in status.holdings_of(game, hero)
    }
