"""Virtues, mounts, items, holdings, Standing and heir, for the window and for paper."""

from msgspec.structs import replace

from tor_desktop.editions.second import figures, finds, mounts, standing, traits
from tor_desktop.editions.second.actions.corrections import EditHero, SetLifetimePoints
from tor_desktop.editions.second.actions.creation import why_unready
from tor_desktop.editions.second.actions.spending import heir_outlook
from tor_desktop.editions.second.powers import curses_of
from tor_desktop.editions.second.state import MOUNTS, SPENT, Hero, Mount, SecondGame
from tor_desktop.editions.second.tables import MountType, Tables
from tor_desktop.editions.second.views import item_forms
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.explained import Explained
from tor_desktop.rules.lands.folk import folk_name
from tor_desktop.rules.words import counted, dotted, signed, spoken
from tor_desktop.sheet.building import asking, captioned, card, explanation, figure_text, menu, saying
from tor_desktop.sheet.cells import Across, Button, Cell, Text, TextStyle, Tip
from tor_desktop.sheet.commands import Ask, Start
from tor_desktop.sheet.forms import Field, Form, form
from tor_desktop.sheet.pages import Card, Row
from tor_desktop.views.adventurers.cards import (
    CREATION,
    IN_FULL,
    derived,
    owed_rows,
    shadow_path_row,
    trait_row,
    virtue_menu,
)
from tor_desktop.views.adventurers.forms import adjusting, particulars_form


def identity_form(game: SecondGame, hero: Hero) -> Form:
    return particulars_form(game, hero, EditHero(hero=hero.id), Field("title", "Title", value=hero.title))


def career_card(game: SecondGame, hero: Hero) -> Card:
    totals = {currency: figures.lifetime_points(hero, currency) for currency in SPENT}
    fields = (Field(currency, spoken(currency), "number", total) for currency, total in totals.items())
    correct = form("Points earned in all", SetLifetimePoints(hero=hero.id), *fields, note="Spent or not.")
    rows = ((Text(spoken(currency)), Text(str(total))) for currency, total in totals.items())
    return card("Earned in all", rows, asking("Edit…", correct, name="Edit the points earned in all"))


def _curse_rows(game: SecondGame, hero: Hero, *, in_full: bool) -> list[Row]:
    rows = []
    for item, curse in curses_of(game.tables, hero):
        assert item.curse
        title = finds.curse_title(game.tables, item.curse)
        effect = f"A curse on {item.name}. {curse.note}"
        rows.append(trait_row(title, f"curse on {item.name}", effect, None, in_full=in_full))
    return rows


def virtues_card(game: SecondGame, hero: Hero, *, in_full: bool = False, span: int = 1) -> Card:
    tables = game.tables
    edit = Ask(identity_form(game, hero))
    culture = traits.culture_of(tables, hero)
    rows: list[Row] = [
        (
            Text(
                ", ".join(hero.features) or "No distinctive features yet",
                "body" if hero.features else "muted",
                command=edit,
            ),
        )
    ]
    for trait, kind in ((culture.blessing, "blessing"), (culture.drawback, "drawback")):
        if trait and (in_full or trait is culture.blessing):
            rows.append(trait_row(trait.name, kind, trait.note, None, in_full=in_full))
    for held in hero.virtues:
        title = traits.virtue_title(tables, held)
        rows.append(
            trait_row(title, "virtue", traits.virtue_of(tables, held).note, virtue_menu(hero, title), in_full=in_full)
        )
    rows += _curse_rows(game, hero, in_full=in_full)
    rows += shadow_path_row(game, replace(hero, flaws=figures.flaws_shown(tables, hero)), edit, in_full=in_full)
    owed = [] if in_full else owed_rows(game, hero)
    return card(
        "Features and virtues",
        rows + owed,
        item_forms.add_virtue_menu(game, hero),
        span=span,
        columns=IN_FULL if in_full else (),
        repeats=not (in_full or owed),
    )


def mount_qualities(tables: Tables, kind: MountType) -> str:
    dice = f" +{kind.riding_dice}d" if kind.riding_dice else ""
    riding = f"battle-trained{dice}" if kind.battle_trained else ""
    return ", ".join(filter(None, (*(quality.name for quality in mounts.qualities_of(tables, kind)), riding)))


def quality_notes(tables: Tables, kind: MountType) -> list[str]:
    return [f"{quality.name.capitalize()}: {quality.note}" for quality in mounts.qualities_of(tables, kind)]


def mount_state(mount: Mount) -> str:
    lost = {None: "", "strayed": "strayed, back next phase", "fallen": "fallen; half price to replace"}[mount.lost]
    return dotted(
        lost,
        "underfed" if mount.underfed else "",
        "led, so no Vigour" if mount.led else "",
        (mount.treasure and f"{mount.treasure} Treasure") or "",
    )


def mount_rows(game: SecondGame, hero: Hero, *, in_full: bool = False) -> list[Row]:
    tables = game.tables
    rows: list[Row] = []
    if not game.uses(MOUNTS):
        vigour = mounts.book_vigour(tables, hero)
        living = traits.living_of(tables, hero)
        name = dotted(
            living.mount or "A faithful pony", (hero.pack_treasure and f"{hero.pack_treasure} Treasure") or ""
        )
        return [(Text(name), Text(f"Vigour {vigour.total}", "muted", explanation(vigour)))] if vigour.total else []
    for mount in hero.mounts:
        kind = mounts.type_of(tables, mount)
        shown: tuple[tuple[Explained, str, TextStyle], ...] = (
            (mounts.vigour(tables, hero, mount), "Vigour {}", "muted"),
            (mounts.capacity(tables, mount, led=False), "carries {} ridden,", "small"),
            (mounts.capacity(tables, mount, led=True), "{} led", "small"),
        )
        vigour_text, *carries = (
            figure_text(figure, adjusting(figure, mount.adjustments, hero.id, mount.name), text, look)
            for figure, text, look in shown
        )
        about = Tip(
            kind.name,
            tuple((each.name, str(each.total)) for each, _, _ in shown),
            tuple(quality_notes(tables, kind)),
        )
        style: TextStyle = "strong" if in_full else "body"
        title = Text(
            mount.name,
            "muted" if mount.lost else style,
            about,
            item_forms.mount_menu(game, hero, mount),
        )
        type_name = kind.name if kind.name != mount.name else ""
        if in_full:
            feed = f"Winter feed: {mounts.feed_price(tables, hero, kind)} Treasure." if kind.feed else ""
            details = (
                dotted(type_name, mount_qualities(tables, kind), mount_state(mount)),
                *quality_notes(tables, kind),
                feed,
            )
            rows += [(captioned(title, *details), vigour_text), (Across(tuple(carries)),)]
        else:
            label: Cell = captioned(title, mount_state(mount)) if mount_state(mount) else title
            rows.append((label, Across((Text(f"{type_name} ·" if type_name else "", "muted"), vigour_text))))
    rows += [(Text(name), Text(f"Vigour {vigour}", "muted")) for name, vigour in mounts.pony_by_virtue(game, hero)]
    return rows


def item_rows(game: SecondGame, hero: Hero) -> list[Row]:
    tables = game.tables
    rows: list[Row] = [
        (
            Text(item.name, command=item_forms.item_menu(game, hero, item)),
            Text(item.skill and ability_name(tables, item.skill), "muted"),
        )
        for item in hero.useful_items
    ]
    for item in hero.artefacts:
        skills = ", ".join(ability_name(tables, skill) for skill in item.skills)
        if item.dropped:
            blessing = "dropped"
        elif item.known and skills:
            blessing = f"{skills} +{tables.artefact_dice}d"
        else:
            blessing = "blessings unknown"
        title = Text(item.name, "strong", saying(item.note), item_forms.item_menu(game, hero, item))
        rows.append((title, Text(blessing, "muted")))
        if secret := finds.kept_from_its_bearer(tables, item):
            rows.append((Text(f"Your secret: {secret}", "small"),))
    return rows


def slots_text(game: SecondGame, hero: Hero) -> Text:
    return derived(hero, figures.useful_item_slots(game.tables, hero), f"{len(hero.useful_items)} of {{}}", "muted")


def mounts_and_items_card(game: SecondGame, hero: Hero) -> Card:
    ways = [asking("A useful item…", item_forms.useful_item_form(game, hero))]
    if game.uses(MOUNTS):
        ways.append(asking("A mount…", item_forms.mount_form(game, hero)))
    add = menu("Add…", ways, "link", name="Add a mount or useful item")
    return card(
        "Mounts and useful items",
        mount_rows(game, hero) + item_rows(game, hero),
        slots_text(game, hero),
        add,
        empty="None yet.",
    )


def standing_card(game: SecondGame, hero: Hero) -> Card:
    tables = game.tables
    rows = []
    for folk in standing.folk_of(tables, hero):
        level = standing.level_of(tables, hero, folk)
        bought = hero.standing_bought.get(folk, 0)
        title = Text(folk_name(tables, folk), command=Ask(item_forms.standing_form(game, hero, folk)))
        shown = dotted(
            level.name + (f" {signed(level.dice)}d" if level.dice else ""),
            (bought and f"{counted(bought, 'step')} bought") or "",
        )
        rows.append((title, Text(shown)))
    return card("Standing", rows, asking("Another folk…", item_forms.standing_form(game, hero)))


def _setting_out_rows(game: SecondGame, hero: Hero, name: str) -> list[Row]:
    start = Start(CREATION, hero.id)
    if unready := why_unready(game, hero):
        ways = (Button(f"Create {name}…", None, unready), Button("Overrule…", start, style="link"))
        return [(Across(ways),), (Text(unready, "small"),)]
    return [(Across((Button(f"Create {name}…", start, style="primary"),)),)]


def heir_card(game: SecondGame, hero: Hero) -> Card:
    rows: list[Row] = []
    if heir := hero.heir:
        state = (
            f"set out as {game.hero(heir.became).name}"
            if heir.became in game.state.heroes
            else heir_outlook(game.tables, heir)
        )
        rows.append((Text(heir.name, "strong"), Text(f"reserve {heir.reserve}, {state}")))
        if hero.status != "active" and not heir.became:
            rows += _setting_out_rows(game, hero, heir.name)
    return card(
        "Heir",
        rows,
        asking("Edit…", item_forms.heir_form(hero), name="Edit the heir"),
        empty="None yet; one is raised at Yule.",
    )
