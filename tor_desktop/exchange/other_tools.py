"""Telling another tool's file by its content, and taking its heroes out of whatever they come in."""

import base64
import re
from dataclasses import dataclass
from uuid import NAMESPACE_URL, uuid5

from msgspec import json, to_builtins
from msgspec.structs import replace

from tor_desktop.campaign.parsing import read
from tor_desktop.campaign.rule_data import manifest_of
from tor_desktop.exchange.batch import Arrival, Batch, Question
from tor_desktop.exchange.import_hero import ImportHero
from tor_desktop.importers.cultures import UnknownCulture
from tor_desktop.importers.document import Node
from tor_desktop.importers.findings import Answers
from tor_desktop.importers.intake import Intake
from tor_desktop.importers.second.paper_form import is_the_form
from tor_desktop.importers.tools import AZRAPSE, FOUNDRY, PAPER_FORM, TRACKER, Tool
from tor_desktop.rules.game import BaseGame, of_adventurers
from tor_desktop.rules.names import HasName
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import MOST_HEROES
from tor_desktop.rules.words import counted, quoted
from tor_desktop.sheet.edition import BaseEdition

_LINK = re.compile(r"#import=([A-Za-z0-9_+/-]*)")
# Base64 of a JSON object starts so. Mail may have broken it into lines.
_SHARE_CODE = re.compile(r"(e(?:yJ|30)[A-Za-z0-9_+/\s-]*+)=*")
_TRACKERS_KEYS = ("strRating", "profs", "endMax")
_ACTORS = {"community": "a company", "npc": "a Loremaster's character", "lore": "a Loremaster's character"}


@dataclass(frozen=True)
class Found:
    tool: Tool
    hero: Node
    journal: Node | None = None
    # What the tool knows the hero by, whatever their name.
    key: str = ""


def _in_share_code(code: str) -> list[Found]:
    try:
        file = Node(json.decode(base64.urlsafe_b64decode("".join(code.split()).rstrip("=") + "==")))
    except (ValueError, RecursionError) as error:
        raise Refusal(f"It is a share code of {TRACKER.name}, but is damaged or cut short. Copy it again.") from error
    # It holds only what differs from a blank sheet, which may be as little as a name.
    return [Found(TRACKER, file)] if file.has("name", "culture", "calling", "skills") else _in_document(file)


def heroes_in(text: str) -> list[Found]:
    """Nothing if it is, or may be meant for, a hero file of our own: that reader says what is wrong with it."""
    try:
        file = Node(json.decode(text))
    except (ValueError, RecursionError):
        code = _SHARE_CODE.fullmatch(text.strip()) or (not text.lstrip().startswith(("{", "[")) and _LINK.search(text))
        return _in_share_code(code[1]) if code else []
    return [] if file.has("format") else _in_document(file)


def heroes_in_a_form(fields: dict[str, str]) -> list[Found]:
    """`fields` are those of a PDF."""
    if not is_the_form(fields):
        return []
    if not any(fields.values()):
        raise Refusal("It is a fillable sheet on which nothing is typed. Was it saved after it was filled in?")
    return [Found(PAPER_FORM, Node(fields))]


def _in_document(file: Node) -> list[Found]:
    if file.has("_tor2e"):
        return _in_wrapper(file)
    if file.has(*_TRACKERS_KEYS):
        return [Found(TRACKER, file)]
    if file.has("system", "data") and file.has("type") and file.has("items", "_stats", "flags"):
        return [_actor(file)]
    if file.has("weaponSkills", "favouredbody", "characterTexts"):
        if file["version"].whole != 2:
            raise Refusal(
                f"It is from {AZRAPSE.name}, but not in the form that its site now saves (version 2). "
                "Load it there and save it again."
            )
        return [Found(AZRAPSE, file)]
    raise Refusal(f"It is JSON, but not a hero of tor-desktop, {FOUNDRY.name}, {TRACKER.name} or {AZRAPSE.name}.")


def _in_wrapper(file: Node) -> list[Found]:
    kind = file["_tor2e"].line
    if kind.casefold() not in ("export-v2", "roster-export-v1"):
        raise Refusal(f"It is from {TRACKER.name}, but is {quoted(kind)}, not a hero or a roster that can be read.")
    entries = file["heroes"].each(MOST_HEROES) if file.has("heroes") else [file]
    for needed in [each["character"] for each in entries] or [file["heroes"]]:
        if not needed:
            raise Refusal(f"It is from {TRACKER.name}, but has no hero in “{needed.place}”.")
    return [Found(TRACKER, each["character"], each["journal"]) for each in entries]


def _actor(file: Node) -> Found:
    source = file["_stats.exportSource"] or file["flags.exportSource"]
    system = (file["_stats.systemId"] or source["systemId"] or source["system"]).line.casefold()
    sheet = file["system"] or file["data"]
    kind = file["type"].line.casefold()
    if system == "tor1e" or (not system and sheet["attributes"].has("body")):
        raise Refusal(f"It is from the first-edition system of {FOUNDRY.name} (tor1e), whose files cannot be read.")
    if system != "tor2e" and (system or not sheet.has("combatProficiencies")):
        raise Refusal(f"It is from {FOUNDRY.name}, but for another game{f' ({quoted(system)})' if system else ''}.")
    if kind != "character":
        what = "an adversary" if kind == "adversary" else _ACTORS.get(kind, f"of the type {quoted(kind)}")
        raise Refusal(f"It is from {FOUNDRY.name}, but is {what}, not a hero. Export each hero's own actor.")
    if not sheet["attributes"]:
        raise Refusal(f"It is from {FOUNDRY.name}, but its sheet has no attributes.")
    return Found(FOUNDRY, file, key=source["uuid"].line and f"{source['worldId'].line}/{source['uuid'].line}")


def _is_blank(found: Found) -> bool:
    return not any(found.hero[key] for key in ("name", "culture", "calling", "skills", "weapons", "notes", "history"))


def read_found(heroes: list[Found], game: BaseGame, edition: BaseEdition, answers: Answers) -> Batch:
    tool = heroes[0].tool
    trial = game.fork()
    if tool.rules != edition.id:
        theirs = manifest_of(tool.rules).name.lower()
        ours = manifest_of(edition.id).name.lower()
        raise Refusal(f"It is from {tool.name}, for the {theirs}, and this campaign uses the {ours}.")
    filled = [each for each in heroes if not _is_blank(each)] or heroes[:1]
    arrivals: list[Arrival] = []
    questions: list[Question] = []
    named: list[HasName] = []
    for found in filled:
        intake = Intake(trial, tool.name, answers, named, is_alone=len(filled) == 1)
        try:
            arrivals.append(_arrival(found, intake, game, edition))
        except UnknownCulture as unknown:
            questions.append(Question(unknown.hero, unknown.message, unknown.own_name))
        except Refusal as refusal:
            raise refusal.within(intake.name) if intake.name else refusal from None
        named.append(intake)
    blank = len(heroes) - len(filled)
    return Batch(arrivals, tool.name, questions, f"Left out: {counted(blank, 'blank sheet')}." if blank else "")


def _arrival(found: Found, intake: Intake, game: BaseGame, edition: BaseEdition) -> Arrival:
    hero = found.tool.read(found.hero, intake)
    if found.key:
        hero = replace(hero, id=str(uuid5(NAMESPACE_URL, found.key)))
    if found.journal and any(found.journal[part] for part in ("entries", "threads", "npcs")):
        intake.report("Journal", "It stays in the tracker, and is not brought over.")
    made = intake.game.company.house_rules.get("cultures", {})
    action = ImportHero(
        # It passes the same checks as a hero file of our own.
        arrival=read(to_builtins(hero), edition.hero_type),
        cultures={} if hero.culture in of_adventurers(game).tables.cultures else {hero.culture: made[hero.culture]},
    )
    matches = tuple(intake.names.matches.values())
    return Arrival(action, tuple(intake.findings), found.tool.lacks, found.tool.partly_lacks, matches)
