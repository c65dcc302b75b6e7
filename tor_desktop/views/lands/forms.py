"""The forms that write of places, people, loose ends and the map."""

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.company.calendar import due_in_words
from tor_desktop.rules.dates import Due
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.holdings.status import standing_holdings
from tor_desktop.rules.lands.atlas import atlas_of
from tor_desktop.rules.lands.entries import AddPerson, AddPlace, EditPerson, EditPlace, RemovePerson, RemovePlace
from tor_desktop.rules.lands.folk import each_once, folk_in_play, folk_name
from tor_desktop.rules.lands.loose_ends import AddLooseEnd, EditLooseEnd, RemoveLooseEnd, ResolveLooseEnd
from tor_desktop.rules.lands.mapping import EditMap
from tor_desktop.rules.lands.records import LooseEnd, LooseEndKind, Lore, Person, Place
from tor_desktop.rules.lands.whereabouts import SetHome
from tor_desktop.rules.state import Adventurer
from tor_desktop.sheet.building import asking
from tor_desktop.sheet.cells import Button, Style
from tor_desktop.sheet.commands import Do
from tor_desktop.sheet.forms import Field, Form, Group, form, options_of, secret_field
from tor_desktop.views.lands.links import person_field, place_field

LOOSE_END_KINDS: dict[LooseEndKind, tuple[str, str]] = {
    "rumour": ("Rumour", "ear-hearing"),
    "promise": ("Promise", "handshake-outline"),
    "debt": ("Debt", "hand-coin-outline"),
    "hook": ("Hook", "hook"),
}


def _notes(entry: Lore | None) -> Group:
    note = Field("note", "", "notes", entry.note if entry else "", hint="What players may read.")
    own = Field("loremaster_notes", "", "notes", entry.loremaster_notes if entry else "", hint="Only you see this.")
    return Group("", (replace(note, label="Note"), replace(own, label="Your own")))


def _secrecy(entry: Lore | None) -> Field:
    return replace(secret_field("Secret: players know nothing of it"), value=bool(entry and entry.secret))


def _place_groups(game: SharedGame, place: Place | None) -> tuple[Group, ...]:
    shown = place or Place(id="", number=0, name="")
    mounts = game.hooks.mounts_to_buy(game)
    folk = each_once(game, (*game.tables.cultures, *folk_in_play(game)))
    folk_options = tuple((each, folk_name(game.tables, each)) for each in folk)
    stables = (
        Field("stables", "Mounts for sale", "ordered", shown.stables, options_of(mounts)),
        Field("no_stables", "No mounts are sold here", "toggle", shown.no_stables),
    )
    facts = (
        Field("name", "Name", value=shown.name),
        Field("kind", "Kind", "choice", shown.kind, options_of(game.tables.lands.kinds, "Not said")),
        Field("folk", "Who lives here", "ordered", shown.folk, folk_options),
        Field("other_folk", "Other folk", "words", (), hint="Any that are not listed."),
        *(stables if mounts else ()),
        _secrecy(place),
    )
    return Group("", facts), _notes(place)


_WHAT_FOLK_DO = "Once you say who lives here, the rules know who is at home. Until then, everyone is."


def new_place_form(game: SharedGame) -> Form:
    return Form("A new place", AddPlace(name=""), _place_groups(game, None), "Add", _WHAT_FOLK_DO)


def place_form(game: SharedGame, place: Place) -> Form:
    others = (("Strike it out", RemovePlace(place=place.id)),)
    return Form(place.name, EditPlace(place=place.id), _place_groups(game, place), note=_WHAT_FOLK_DO, others=others)


def _person_groups(game: SharedGame, person: Person | None, place: str) -> tuple[Group, ...]:
    name = Field("name", "Name", value=person.name if person else "")
    where = place_field(game, "place", "Place", place, with_secrets=True)
    return Group("", (name, where, _secrecy(person))), _notes(person)


def new_person_form(game: SharedGame, place: str = "") -> Form:
    return Form("A new person", AddPerson(name=""), _person_groups(game, None, place), "Add")


def person_form(game: SharedGame, person: Person) -> Form:
    others = (("Strike them out", RemovePerson(person=person.id)),)
    return Form(person.name, EditPerson(person=person.id), _person_groups(game, person, person.place), others=others)


def due_field(game: SharedGame, due: Due | None = None) -> Field:
    hint = f"{game.tables.calendar.name_of(1)}, in 10 days, {game.tables.phases.years_end_name}"
    return Field("due", "Due", value=due_in_words(game, due) if due else "", hint=hint)


def _loose_end_groups(game: SharedGame, end: LooseEnd) -> tuple[Group, ...]:
    kinds = tuple((key, name) for key, (name, _) in LOOSE_END_KINDS.items())
    estate = {each.id: each for each in standing_holdings(game)}
    holding = Field(
        "holding", "Holding", "choice", end.holding if end.holding in estate else "", options_of(estate, "None")
    )
    facts = (
        Field("name", "What", value=end.name),
        Field("kind", "Kind", "choice", end.kind, kinds),
        person_field(game, "person", "Person", end.person, with_secrets=True),
        place_field(game, "place", "Place", end.place, with_secrets=True),
        Field("hero", "Whose", "choice", end.hero, options_of(game.state.heroes, "The whole company's")),
        *([holding] if estate else []),
        due_field(game, end.due),
        _secrecy(end),
    )
    return Group("", facts), _notes(end)


def new_loose_end_form(game: SharedGame, about: Place | Person | Holding | None = None) -> Form:
    """One that is about a secret starts as a secret."""
    end = LooseEnd(id="", number=0, name="", kind="rumour", year=game.company.year)
    if isinstance(about, Holding):
        end = replace(end, holding=about.id, place=about.place)
    elif isinstance(about, Person):
        end = replace(end, person=about.name, place=about.place, secret=about.secret)
    elif about:
        end = replace(end, place=about.name, secret=about.secret)
    return Form("A new loose end", AddLooseEnd(name=""), _loose_end_groups(game, end), "Add")


def loose_end_form(game: SharedGame, end: LooseEnd) -> Form:
    others = (("Strike it out", RemoveLooseEnd(loose_end=end.id)),)
    return Form("A loose end", EditLooseEnd(loose_end=end.id), _loose_end_groups(game, end), others=others)


def tying_up(end: LooseEnd, style: Style = "link") -> Button:
    if end.resolved_in:
        again = Do((ResolveLooseEnd(loose_end=end.id, resolved=False),))
        return Button("Open again", again, style=style, name=f"Open again: {end.name}")
    outcome = Field("outcome", "How it ended")
    asked = form("Tie up a loose end", ResolveLooseEnd(loose_end=end.id), outcome, verb="Tie up", note=end.name)
    return asking("Tie up…", asked, style, name=f"Tie up: {end.name}")


def promise_fields(game: SharedGame) -> tuple[Field, ...]:
    hint = "If anything. It becomes a loose end."
    return (
        Field("promised", "The company promised", hint=hint),
        due_field(game),
        Field("was_promised", "It was promised", hint=hint),
        replace(due_field(game), key="their_due", label="That is due"),
    )


def revealing(entry: Lore) -> list[Button]:
    """For one that is secret."""
    action: Action = EditLooseEnd(loose_end=entry.id, secret=False)
    if isinstance(entry, Place):
        action = EditPlace(place=entry.id, secret=False)
    elif isinstance(entry, Person):
        action = EditPerson(person=entry.id, secret=False)
    return [Button("Reveal", Do((action,)), style="link", name=f"Reveal {entry.name}")] if entry.secret else []


def adding_offers(game: SharedGame) -> tuple[Button, ...]:
    return (
        asking("A place…", new_place_form(game)),
        asking("A person…", new_person_form(game)),
        asking("A loose end…", new_loose_end_form(game)),
    )


def map_form(game: SharedGame) -> Form:
    atlas = atlas_of(game.state)
    miles = game.tables.lands.miles_a_hex
    fields = [Field("hexes_across", "Hexes across", "number", atlas.hexes_across)]
    if atlas.picture:
        fields.append(
            Field(
                "players_see_picture",
                "The picture goes into players' copies and PDFs",
                "toggle",
                atlas.players_see_picture,
            )
        )
    note = f"A hex is {miles} miles. Divide the map's width in miles by {miles}, and routes will have the right length."
    others = [("Take the picture away", EditMap(no_picture=True))] if atlas.picture else []
    return form("The map's scale", EditMap(), *fields, note=note, others=others)


def home_form(game: SharedGame, hero: Adventurer) -> Form:
    note = "They are at home there, and wherever their own folk live."
    return form(f"{hero.name}'s home", SetHome(hero=hero.id), place_field(game, "place", "Place", hero.home), note=note)
