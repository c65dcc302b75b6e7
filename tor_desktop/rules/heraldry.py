"""The shields of heroes, cultures and holdings."""

from typing import Annotated

from msgspec import Meta

from tor_desktop.rules.names import find_key
from tor_desktop.rules.record import Label, Named, Record


class Arms(Record):
    """By their ids. One that is left empty is chosen for its bearer."""

    colour: Label = ""
    charge: Label = ""


class Colour(Named):
    shade: Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]


class Heraldry(Record):
    colours: dict[str, Colour]
    charges: dict[str, Named]

    def read(self, typed: Arms) -> Arms:
        return Arms(
            colour=typed.colour and find_key(typed.colour, self.colours, "colour"),
            charge=typed.charge and find_key(typed.charge, self.charges, "charge"),
        )

    def completed(self, own: Arms, usual: Arms, seed: str) -> Arms:
        """What neither has follows from the `seed`, so that it is always the same for one bearer."""
        number = sum(seed.encode())

        def first_known(table: dict[str, Named] | dict[str, Colour], *keys: str) -> str:
            return next((key for key in keys if key in table), list(table)[number % len(table)])

        return Arms(
            colour=first_known(self.colours, own.colour, usual.colour),
            charge=first_known(self.charges, own.charge, usual.charge),
        )

    def blazon(self, arms: Arms) -> str:
        """Of arms that are complete."""
        return f"{self.charges[arms.charge].name} on {self.colours[arms.colour].name.lower()}"
