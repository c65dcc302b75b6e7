"""Holdings on the page: their charts, their upkeep, and the forms that change them."""

from msgspec.structs import replace

from tor_desktop.rules.company.purse import MoveTreasure, Pay
from tor_desktop.rules.dice import EYE, GANDALF, best
from tor_desktop.rules.game import Played, SharedGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.ownership import AddHolding, EditHolding, GiveUpHolding, PassHolding
from tor_desktop.rules.holdings.upkeep import (
    HoldingUpkeep,
    NameShortfall,
    RollHoldings,
    SettleHolding,
    TendHolding,
    is_lean,
    outcome_of,
    roll_of,
)
from tor_desktop.rules.phases.parts import phase_of
from tor_desktop.rules.state import COMPANY, Hero, Holding
from tor_desktop.rules.words import dotted
from tor_desktop.sheet.building import asking, card, hero_field, in_bands, menu, note, offer, why_not
from tor_desktop.sheet.cells import (
    Across,
    Bar,
    Button,
    Card,
    Cell,
    Chart,
    Die,
    Divider,
    Emblem,
    Input,
    Page,
    Row,
    Size,
    Stack,
    Style,
    Tab,
    Text,
)
from tor_desktop.sheet.commands import Ask, Do
from tor_desktop.sheet.forms import Field, Form, form, options_of, plain_options
from tor_desktop.sheet.wizard import Wizard
from tor_desktop.views.emblems import holding_emblem, holding_shield_form

WIZARD = "upkeep"


def chart(holding: Holding) -> Chart:
    return Chart(
        tuple(
            Bar(str(each.year), each.earned - each.shortfall, best(each.faces), f"{roll_of(each)}: {outcome_of(each)}")
            for each in holding.history
            if each.faces
        )
    )


def particulars(game: SharedGame, holding: Holding) -> str:
    keeper = status.keeper(game, holding)
    return dotted(
        f"the company's, kept by {keeper.name}" if holding.company else f"{keeper.name}'s",
        "in the homeland" if holding.homeland else "abroad",
        "" if holding.yields_wealth else "yields no Treasure",
        "" if keeper.status == "active" or holding.destroyed else "idle until it passes on",
    )


def _rating_field(game: SharedGame, rating: int) -> Field:
    rules = game.tables.holdings
    return Field(
        "rating", "Rating", "number", rating, hint=f"{rules.best_new_rating} is rich, {rules.worst_rating} is poor."
    )


def _speciality_field(game: SharedGame, value: str) -> list[Field]:
    options = plain_options(game.tables.holdings.specialities)
    return [Field("speciality", "Speciality that suits it", "suggest", value, options)] if options else []


def gain_form(game: SharedGame, hero: Hero | None = None) -> Form:
    return form(
        "Gain a holding",
        AddHolding(hero=hero.id if hero else "", name="", rating=0),
        Field("name", "Name"),
        hero_field(game, "hero", "Owner or keeper", hero.id if hero else ""),
        _rating_field(game, game.tables.holdings.worst_rating),
        Field("homeland", "It lies in their homeland", "toggle", True),
        Field("yields_wealth", "It can yield Treasure", "toggle", True),
        Field("company", "It belongs to the company", "toggle", False),
        Field("copied", "It is copied from an old sheet, so needs no minimum score", "toggle", False),
        Field("note", "Note"),
        *_speciality_field(game, ""),
        verb="Gain",
    )


def edit_form(game: SharedGame, holding: Holding) -> Form:
    return form(
        holding.name,
        EditHolding(holding=holding.id),
        Field("name", "Name", value=holding.name),
        _rating_field(game, holding.rating),
        Field("homeland", "It lies in their homeland", "toggle", holding.homeland),
        Field("yields_wealth", "It can yield Treasure", "toggle", holding.yields_wealth),
        Field("troubled", "It is troubled", "toggle", bool(holding.troubles)),
        Field("note", "Note", value=holding.note),
        *_speciality_field(game, holding.speciality),
        others=[("Give it up", GiveUpHolding(holding=holding.id))],
    )


def pass_form(game: SharedGame, holding: Holding) -> Form:
    return form(
        f"Pass on {holding.name}",
        PassHolding(holding=holding.id, to=""),
        hero_field(game, "to", "To", next((hero.id for hero in game.heroes if hero.id != holding.hero), "")),
        Field("company", "As its keeper for the company", "toggle", holding.company),
        Field("homeland", "It lies in their homeland", "toggle", holding.homeland),
        verb="Pass on",
    )


def treasure_form(game: SharedGame, giver: str = COMPANY) -> Form:
    holders = ((COMPANY, "The company's purse"), *options_of(game.state.heroes))
    return form(
        "Move Treasure",
        MoveTreasure(giver=giver, to="", amount=0),
        Field("amount", "Treasure", "number"),
        Field("from", "From", "choice", giver, holders),
        Field("to", "To", "choice", next((key for key, _ in holders if key != giver), giver), holders),
        verb="Move",
    )


def pay_form(game: SharedGame, payer: str = COMPANY) -> Form:
    holders = ((COMPANY, "The company's purse"), *options_of(game.state.heroes))
    estate = options_of({each.id: each for each in status.standing_holdings(game)}, "None")
    return form(
        "Pay Treasure",
        Pay(amount=0),
        Field("amount", "Treasure", "number"),
        Field("reason", "For"),
        Field("hero", "Paid by", "choice", payer, holders),
        *([Field("holding", "Spent on a holding", "choice", "", estate)] if estate[1:] else []),
        verb="Pay",
    )


def settlement(game: SharedGame, holding: Holding, style: Style = "link") -> Button:
    ways = (
        offer(game, "Worsen its rating", SettleHolding(holding=holding.id, outcome="worsen")),
        offer(game, "Destroy it", SettleHolding(holding=holding.id, outcome="destroy")),
        offer(game, "Spare it", SettleHolding(holding=holding.id, outcome="spare")),
    )
    return menu("Leave it untended…", ways, style, name=f"Leave {holding.name} untended")


def tending(game: SharedGame, holding: Holding, label: str = "Tend", style: Style = "link") -> Button:
    return offer(game, label, TendHolding(holding=holding.id), style, name=f"Tend {holding.name}")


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


def roll_all(game: SharedGame, style: Style = "plain") -> Button:
    """Asks first about tending, wherever that is still open."""
    due = status.ready_to_roll(game)
    action = RollHoldings()
    tendable = {each.id: each for each in due if not why_not(game, TendHolding(holding=each.id))}
    if not tendable:
        return offer(game, "Roll all holdings", action, style, icon="dice-d12")
    options = tuple((key, f"{each.name} ({status.keeper(game, each).name})") for key, each in tendable.items())
    why = "Tending is its keeper's undertaking. It mends a disaster, and rolls the better of two Feat dice."
    asked = form(
        "Roll all holdings", action, Field("tend", "Tend first", "several", (), options), verb="Roll", note=why
    )
    return asking("Roll all holdings", asked, style, icon="dice-d12")


def shield(game: SharedGame, holding: Holding, size: Size = "small") -> Emblem:
    """A click on it chooses another."""
    emblem = holding_emblem(game.tables, holding, size, Ask(holding_shield_form(game.tables, holding)))
    return replace(emblem, name=f"Shield of {holding.name}")


def summary_rows(game: SharedGame, holding: Holding) -> list[Row]:
    title = Text(holding.name, "strong", command=Ask(edit_form(game, holding)))
    state = dotted(
        "the company's" if holding.company else "", "troubled" if holding.troubles else "", f"rating {holding.rating}"
    )
    rows: list[Row] = [(Across((shield(game, holding), title)), Text(state, "warning" if holding.troubles else "body"))]
    return rows + ([(chart(holding),)] if chart(holding).bars else [])


def _upkeep_rows(game: SharedGame, holding: Holding) -> list[Row]:
    rows: list[Row] = []
    if status.is_trouble_due(game, holding):
        ways = (tending(game, holding, "Tend it", "plain"), settlement(game, holding, "plain"))
        rows += [(Text("Its disaster must be dealt with in this phase.", "warning"),), (Across(ways),)]
    elif holding.troubles:
        rows.append((Text("Troubled: it must be tended in the next phase, or suffer for it.", "warning"),))
    if status.is_roll_due(game, holding):
        if status.is_tended(game, holding):
            rows.append((Text("Tended: the better of its dice counts.", mark="done"),))
        elif not status.is_trouble_due(game, holding):
            rows.append(
                (Across((tending(game, holding, "Tend it first", "plain"), Text("for a second die", "muted"))),)
            )
        rows.append((Across(rolling(game, holding, "primary")),))
    elif (
        phase_of(game, status.keeper(game, holding))
        and (upkeep := status.upkeep_this_phase(game, holding))
        and upkeep.faces
    ):
        kept = upkeep.faces.index(best(upkeep.faces))
        dice = (Die(face, place == kept) for place, face in enumerate(upkeep.faces))
        rows.append((Across((*dice, Text(outcome_of(upkeep), "strong"))),))
        rows += [(each,) for each in (*shortfall(game, holding), correcting(game, holding))]
    return rows


def _odds(game: SharedGame, holding: Holding) -> str:
    highest = min(EYE, GANDALF) - 1
    can_pay = holding.yields_wealth and holding.rating < highest
    pays = f"It earns 1 Treasure for each point rolled above {holding.rating}. " if can_pay else ""
    return f"{pays}Gandalf improves it; the Eye is a disaster."


def holding_card(game: SharedGame, holding: Holding, *more: Row) -> Card:
    state = "Lost" if holding.destroyed else f"Rating {holding.rating}"
    words = Stack((Text(holding.name, "name"), Text(dotted(state, particulars(game, holding)), "muted")))
    rows: list[Row] = [(Across((shield(game, holding, "medium"), words)),), (Divider(),)]
    rows.append((chart(holding),) if chart(holding).bars else note("No upkeep has been rolled yet."))
    if holding.note:
        rows.append(note(holding.note))
    if not holding.destroyed:
        rows += _upkeep_rows(game, holding)
    return card("", (*rows, *more))


def upkeep_tab(wizard: Wizard[Played]) -> Tab:
    game = wizard.after
    hero = game.hero(wizard.hero_id)
    cards = []
    for holding in status.holdings_of(game, hero):
        idle = not _upkeep_rows(game, holding)
        when = f"Upkeep is rolled at {game.tables.phases.years_end_name}."
        cards.append(holding_card(game, holding, (Text(when if idle else _odds(game, holding), "small"),)))
    none = card("Holdings", [note(f"{hero.name} has no holding.")], asking("Gain one…", gain_form(game, hero)))
    return Tab("Holdings", in_bands(cards, 2) or ((none,),))


class UpkeepWizard(Wizard[SharedGame]):
    def page(self) -> Page:
        return self.assembled(f"{self.before.hero(self.hero_id).name}'s holdings", [upkeep_tab(self)], rolls=True)

    def summary(self, game: SharedGame) -> dict[str, str]:
        return {"Treasure": str(game.hero(self.hero_id).treasure)} | holdings_summary(game, game.hero(self.hero_id))


def holdings_summary(game: SharedGame, hero: Hero) -> dict[str, str]:
    return {"The company's purse": str(game.company.treasure)} | {
        holding.name: dotted(
            f"rating {holding.rating}",
            "troubled" if holding.troubles else "",
            "tended" if status.is_tended(game, holding) else "",
        )
        for holding in status.holdings_of(game, hero)
    }
