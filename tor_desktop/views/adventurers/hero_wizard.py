"""What the steps of a hero's phase share."""

from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.adventurers.ranks import rank_of
from tor_desktop.rules.game import Played, SharedGame
from tor_desktop.rules.lands.whereabouts import SetWhereabouts
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.phases.actions import BeginPhase, DescribePhase, PassStep
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import currency_name, dotted, spoken
from tor_desktop.sheet.building import asking, captioned, card, note, offer
from tor_desktop.sheet.cells import Across, Button, Cell, Input, Text, Wrap
from tor_desktop.sheet.commands import Drop
from tor_desktop.sheet.forms import Form
from tor_desktop.sheet.pages import Band, Card, Column, Row
from tor_desktop.sheet.wizard import Wizard
from tor_desktop.views.board import own_place_field, setting_fields
from tor_desktop.views.holdings import holdings_summary

BEGIN = "begin"
_BEGINS_FOR_ALL = "No phase is open. Begin one here; it begins for the whole company."
_PASS_LABELS = {
    parts.ADVANCEMENT: "Keep my points for later",
    parts.SPEND: "Keep the Treasure",
    parts.UNDERTAKING: "Take none",
}


def usual_beginning(game: SharedGame, *, years_end: bool) -> BeginPhase:
    rules = game.tables.phases
    return BeginPhase(years_end=years_end, duration=rules.years_end_duration if years_end else rules.durations[0])


class HeroWizard(Wizard[Played]):
    """A wizard about one hero of the company."""

    @property
    def hero(self) -> Adventurer:
        return self.after.hero(self.hero_id)

    def tally(self, currency: str) -> Cell:
        left = funds.available(self.after, self.after.hero(self.hero_id), currency)
        had = funds.available(self.before, self.before.hero(self.hero_id), currency)
        name = currency_name(currency)
        return Across((Text(str(left), "big"), Text(f"of {had} {name} left" if had >= left else name)))

    def passing(self, step: parts.ChoosingStep) -> tuple[Button, ...]:
        """Lets the Loremaster's board know that nothing is wanted from a step."""
        if not parts.phase_of(self.after, self.hero) or parts.deeds_of(self.after, self.hero, step):
            return ()
        action = PassStep(hero=self.hero_id, step=step)
        return (self.choice(_PASS_LABELS[step], action, f"pass {step}"),)

    def beginning_card(self) -> Card:
        """For a lone player, or the first to open a wizard, when no phase is open yet."""
        if self.before.company.copy:
            return card("No phase is open", [note("The Loremaster begins one, and then sends you a new copy.")])
        rules = self.after.tables.phases
        begun = self.basket.get(BEGIN)
        old = begun if isinstance(begun, BeginPhase) else BeginPhase()
        ways = []
        for label, yule in ((f"A {rules.name}", False), (rules.years_end_name, True)):
            if begun and old.years_end == yule:
                ways.append(Button(label, Drop(BEGIN), style="pick", chosen=True))
            else:
                beginning = replace(old, years_end=yule, duration=usual_beginning(self.after, years_end=yule).duration)
                ways.append(offer(self.before, label, beginning, "pick", BEGIN))
        rows: list[Row] = [
            note("Which phase is it?" if self.before.company.solo else _BEGINS_FOR_ALL),
            (Across(tuple(ways)),),
        ]
        if begun:
            fields = setting_fields(self.after, old.place, old.duration, old.days)
            rows += [(Text(field.label), Input(field, old, "boxed", BEGIN)) for field in fields]
        return card("Begin a phase", rows, columns=(Column(), Column(weight=1)))

    def setting_band(self) -> Band:
        phase = parts.phase_of(self.after, self.hero)
        if phase is None or not parts.phase_of(self.before, self.hero):
            cards = [self.beginning_card()]
        else:
            fields = setting_fields(self.after, phase.place, phase.duration, phase.days)
            rows = [
                (
                    Text(f.label),
                    Input(f, DescribePhase(), "boxed", f.key) if phase.is_open else Text(str(f.value or "")),
                )
                for f in fields
            ]
            cards = [
                card(f"{parts.phase_name(self.after, phase)}, {phase.year}", rows, columns=(Column(), Column(weight=1)))
            ]
        if phase:
            unsaid = parts.need_phase_of(self.without("whereabouts"), self.hero)
            at_home = unsaid.parts[self.hero_id].at_home
            other = SetWhereabouts(hero=self.hero_id, at_home=not at_home)
            change = self.choice("Away from home instead" if at_home else "At home instead", other, "whereabouts")
            now = f"{self.hero.name} spends it {'at' if phase.parts[self.hero_id].at_home else 'away from'} home."
            own = own_place_field(self.after, self.hero)
            place = Input(own, SetWhereabouts(hero=self.hero_id), "boxed", "own place")
            where: list[Row] = [(Text(now),), (Text(own.label), place), (Across((change,)),)]
            cards.append(card("Whereabouts", where, columns=(Column(), Column(weight=1))))
        return tuple(cards)

    def done_band(self, step: parts.ChoosingStep) -> Band:
        deeds = parts.deeds_of(self.after, self.hero, step)
        rows: list[Row] = [(Text(dotted(deed.text, deed.detail), mark="done"),) for deed in deeds]
        ask = {
            parts.SPEND: "Choose one thing to spend Treasure on, or none.",
            parts.UNDERTAKING: "Choose an undertaking, or none.",
        }
        return (card("", rows or [(Text(ask[step], "muted"), Across(self.passing(step)))]),)

    def recovery_rows(self) -> list[Row]:
        deeds = parts.deeds_of(self.after, self.hero, parts.RECOVERY)
        return [(captioned(Text(deed.text, mark="done"), deed.detail),) for deed in deeds]

    def resting_row(self, rest: Form) -> Row:
        when = Text("You rest when the phase ends. To rest now:", "muted")
        return (Wrap((when, asking("Rest…", rest, slot="rest"))),)

    def own_summary(self, game: Played) -> dict[str, str]:
        raise NotImplementedError

    def summary(self, game: Any) -> dict[str, str]:
        hero = game.hero(self.hero_id)
        tables = game.tables
        favoured = game.hooks.favoured(game, hero)
        shown = {
            ability.name: f"{rank_of(tables, hero, key)}{', favoured' if key in favoured else ''}"
            for key, ability in tables.abilities.items()
        }
        shown |= {
            spoken(field): str(getattr(hero, field))
            for field in ("age", "hope", "shadow", "endurance", *game.hooks.currencies)
        }
        # Shadow and scars have rows of their own, so their sum would say the same again.
        own = (figure for key, figure in game.hooks.figures(game, hero).items() if key != "shadow_score")
        found = (*own, *game.hooks.company_figures(game).values())
        shown |= {figure.name: str(figure.total) for figure in found} | {"Features": ", ".join(hero.features)}
        return holdings_summary(game, hero) | shown | self.own_summary(game)
