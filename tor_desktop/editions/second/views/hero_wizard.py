"""What the wizards for one hero share."""

from msgspec.structs import replace

from tor_desktop.editions.second import fellowship, figures, gear, mounts, standing, traits
from tor_desktop.editions.second.state import Hero, SecondGame
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.phases.actions import BeginPhase, PassStep
from tor_desktop.rules.words import spoken
from tor_desktop.sheet.board import setting_fields
from tor_desktop.sheet.cells import Across, Card, Cell, Input, Offer, Row, Text
from tor_desktop.sheet.commands import Drop
from tor_desktop.sheet.holdings import holdings_summary
from tor_desktop.sheet.offers import card, note, offer
from tor_desktop.sheet.wizard import Wizard

BEGIN = "begin"
_PASS_LABELS = {parts.ADVANCEMENT: "Save the points", parts.SPEND: "Keep the Treasure", parts.UNDERTAKING: "Take none"}


class HeroWizard(Wizard):
    before: SecondGame
    after: SecondGame

    @property
    def hero(self) -> Hero:
        return self.after.hero(self.hero_id)

    def tally(self, currency: str) -> Cell:
        left, had = (funds.available(game, game.hero(self.hero_id), currency) for game in (self.after, self.before))
        name = "Treasure" if currency == "treasure" else spoken(currency).lower()
        return Across((Text(str(left), "big"), Text(f"of {had} {name} left" if had >= left else name)))

    def passing(self, step: str) -> tuple[Offer, ...]:
        """Lets the Loremaster's board know that nothing is wanted from a step."""
        if not parts.phase_of(self.after, self.hero) or parts.deeds_of(self.after, self.hero, step):
            return ()
        action = replace(PassStep(hero=self.hero_id, step="advancement"), step=step)
        return (self.choice(_PASS_LABELS[step], action, f"pass {step}"),)

    def beginning_card(self) -> Card:
        """For a lone player, or the first to open a wizard, when no phase is open yet."""
        rules, begun = self.after.tables.phases, self.basket.get(BEGIN)
        old = begun if isinstance(begun, BeginPhase) else BeginPhase()
        ways = []
        for label, yule, duration in (
            (f"A {rules.name}", False, rules.durations[0]),
            (rules.years_end_name, True, rules.years_end_duration),
        ):
            if begun and old.years_end == yule:
                ways.append(Offer(label, Drop(BEGIN), style="pick", chosen=True))
            else:
                ways.append(offer(self.before, label, replace(old, years_end=yule, duration=duration), "pick", BEGIN))
        rows: list[Row] = [
            note("No phase is open. Begin one here; it begins for the whole company."),
            (Across(tuple(ways)),),
        ]
        if begun:
            fields = setting_fields(self.after, old.place, old.duration)
            rows.append(
                (
                    Across(
                        tuple(
                            cell for field in fields for cell in (Text(field.label), Input(field, old, "boxed", BEGIN))
                        )
                    ),
                )
            )
        return card("Begin a phase", rows)

    def summary(self, game: SecondGame) -> dict[str, str]:
        hero, tables = game.hero(self.hero_id), game.tables
        favoured = traits.favoured_of(tables, hero)
        shown = {
            ability.name: f"{figures.rank_of(tables, hero, key)}{', favoured' if key in favoured else ''}"
            for key, ability in tables.abilities.items()
        }
        shown |= {
            spoken(field): str(getattr(hero, field))
            for field in ("hope", "shadow", "scars", "endurance", *game.hooks.currencies)
        }
        shown |= {figure.name: str(figure.total) for figure in figures.all_figures(tables, hero).values()}
        shown |= {item.name: ", ".join(gear.reward_names(tables, item.rewards)) or "plain" for item in hero.gear}
        for folk in standing.folk_of(tables, hero):
            shown[f"Standing with {standing.folk_name(tables, folk)}"] = standing.level_of(tables, hero, folk).name
        return (
            holdings_summary(game, hero)
            | shown
            | {
                "Virtues": ", ".join(traits.virtue_title(tables, held) for held in hero.virtues),
                "Features": ", ".join(hero.features),
                "Standard of Living": traits.living_of(tables, hero).name,
                "Items": ", ".join(item.name for item in hero.useful_items),
                "Mounts": ", ".join(
                    f"{each.name} ({mounts.type_of(tables, each).name})" for each in mounts.at_hand(game, hero)
                ),
                "Heir": f"{hero.heir.name}, reserve {hero.heir.reserve}" if hero.heir else "",
                "Fellowship rating": str(fellowship.rating(game).total),
            }
        )
