"""What has just happened to a hero, in the one place where their sheet always tells it."""

from collections.abc import Sequence

from msgspec.structs import replace

from tor_desktop.rules.career import Happening
from tor_desktop.rules.dice import whole_percent
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.play.records import Throw
from tor_desktop.rules.play.rolling import chance_of, degree_name
from tor_desktop.rules.state import Hero
from tor_desktop.rules.words import capitalised, dotted, shortened
from tor_desktop.sheet.building import card, menu_of, saying
from tor_desktop.sheet.cells import Across, Button, Icon, Text, Wrap
from tor_desktop.sheet.pages import Card, Row
from tor_desktop.views.play.rolls import about_a_choice, copying_offers, reckoning, tray_of

_MOST_SENTENCES = 6
_LONGEST_TELLING = 600
_LONGEST_TITLE = 36
_MOST_EARLIER = 4


def _own_throws(game: BaseGame, hero: Hero, latest: Happening) -> list[Throw]:
    """The dice on the table, if they are those of the hero's latest step."""
    on_the_table = game.company.play.latest
    if set(on_the_table.sentences).isdisjoint((*latest.rolls, *latest.sentences)):
        return []
    return [each for each in on_the_table.throws if each.pool.hero == hero.id and each.pool.who in ("", hero.name)]


def _dice_row(game: BaseGame, throw: Throw) -> Row:
    if throw.pool.target is None:
        return (Across((tray_of(throw),)),)
    said = saying(*game.company.play.latest.sentences)
    verdict = Text(capitalised(degree_name(throw)), "strong", said, menu_of(copying_offers(game)), name="Last roll")
    return (Wrap((tray_of(throw), verdict)),)


def _choice_rows(waiting: Sequence[Button]) -> list[Row]:
    """What a choice gives is written out under them all."""
    choices = tuple(replace(each, style="small") if each.style == "plain" else each for each in waiting)
    abouts = ((each.label, about_a_choice(each)) for each in waiting)
    explained = [(Text(f"{label}: {about}", "small"),) for label, about in abouts if about]
    return [(Wrap(choices, is_close=True),), *explained] if choices else []


def results_card(game: BaseGame, hero: Hero, happenings: Sequence[Happening], waiting: Sequence[Button]) -> Card:
    """`waiting` is what the hero can or must decide next."""
    if not happenings:
        advice = Text("Click a skill or a weapon to roll it. The dice land here.", "muted")
        rows: list[Row] = [(Across((Icon("dice-multiple-outline", "medium"), advice)),), *_choice_rows(waiting)]
        return card("Just now", rows, span=5)
    latest, *earlier = happenings
    throws = _own_throws(game, hero, latest)[-1:]
    rows = [_dice_row(game, throw) for throw in throws]
    sentences = (*(() if throws else latest.rolls), *latest.sentences)
    rows += [(Text(shortened(" ".join(sentences[:_MOST_SENTENCES]), _LONGEST_TELLING)),)] if sentences else []
    rows += _choice_rows(waiting)
    rows += [(Text(reckoning(throw), "small"),) for throw in throws if throw.pool.target is not None]
    if before := dotted(*[each.gist for each in earlier if each.gist][:_MOST_EARLIER]):
        rows.append((Text(f"Before that: {before}", "small"),))
    chances = (whole_percent(chance_of(throw.pool)) for throw in throws if throw.pool.target is not None)
    title = next((shortened(capitalised(throw.pool.what), _LONGEST_TITLE) for throw in throws), "Just now")
    return card(title, rows, *(Text(f"{chance} chance", "small") for chance in chances), span=5)
