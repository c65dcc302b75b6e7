"""The small drawings of the chronicle: a passage's badge, and a figure over the years."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from tor_desktop.sheet.building import saying
from tor_desktop.sheet.cells import Badge, Spark
from tor_desktop.ui.theme import colour, legible, px
from tor_desktop.ui.widgets.emblems import paint_icon
from tor_desktop.ui.widgets.painting import box, painter_for
from tor_desktop.ui.widgets.plain import tooltip

BADGE_SIDE = 28
_SPARK_HEIGHT = 26
_SPARK_MARGIN = 4


class BadgeDrawing(QWidget):
    """It stands at the top of its row."""

    def show_cell(self, badge: Badge) -> None:
        self.badge = badge
        self.setFixedWidth(px(BADGE_SIDE))
        self.setMinimumHeight(px(BADGE_SIDE))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        disc = QRectF(0, 0, self.width(), self.width())
        rim = px(5)
        with painter_for(self) as painter:
            box(painter, disc, colour(self.badge.tone), radius=disc.width() / 2)
            paint_icon(painter, disc.adjusted(rim, rim, -rim, -rim), self.badge.icon, colour("on_accent"))


class SparkDrawing(QWidget):
    def show_cell(self, spark: Spark) -> None:
        self.spark = spark
        self.setFixedHeight(px(_SPARK_HEIGHT))
        self.setMinimumWidth(px(50))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(f"Graph. {spark.told}")
        self.setToolTip(tooltip(saying(spark.told)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        margin = px(_SPARK_MARGIN)
        area = QRectF(self.rect()).adjusted(margin, margin, -margin, -margin)
        points = [
            QPointF(area.left() + across * area.width(), area.bottom() - up * area.height())
            for across, up in self.spark.points
        ]
        with painter_for(self) as painter:
            painter.setPen(QPen(legible(self.spark.shade), px(2)))
            painter.drawPolyline(points)
            painter.setBrush(legible(self.spark.shade))
            painter.drawEllipse(points[-1], px(2), px(2))
