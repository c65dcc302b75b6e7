"""The colours of a map in each theme. Terrains have their shades for parchment, and the dark theme derives its own."""

from PySide6.QtGui import QColor

from tor_desktop.rules.lands.tables import Terrain


class MapColours:
    """Those of the light theme."""

    names = QColor("#2b2622")
    behind_names = QColor(251, 248, 240, 185)
    route = QColor("#8c2a1c")
    grid = QColor(90, 70, 30, 42)

    def shade_of(self, terrain: Terrain) -> QColor:
        return QColor(terrain.shade)

    def sign_of(self, terrain: Terrain) -> QColor:
        return QColor(terrain.shade).darker(165)


class DarkMapColours(MapColours):
    names = QColor("#ece4d4")
    behind_names = QColor(35, 32, 29, 200)
    route = QColor("#eb9683")
    grid = QColor(236, 228, 212, 26)

    def shade_of(self, terrain: Terrain) -> QColor:
        """It keeps its hue. The palest ground becomes the darkest, so that what stood out still does."""
        shade = QColor(terrain.shade)
        if terrain.is_a_line:
            return QColor.fromHslF(shade.hslHueF(), shade.hslSaturationF(), 0.55)
        return QColor.fromHslF(shade.hslHueF(), min(0.22, shade.hslSaturationF()), 0.1 + (1 - shade.lightnessF()) * 0.6)

    def sign_of(self, terrain: Terrain) -> QColor:
        return QColor(terrain.shade).darker(115)
