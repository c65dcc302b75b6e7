"""Form fields. reportlab's own cannot be given our shapes, so these are built from its objects."""

from collections import Counter
from collections.abc import Iterable, Sequence

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFObject, PDFStream, PDFString
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from tor_desktop.sheet.shapes import diamond

Area = tuple[float, float, float, float]
# The blue of a pen, so that what can be changed stands apart from what is printed.
_PEN = "0.1 0.2 0.5"
_PRINTED = 4
_HIDDEN = 2
_READ_ONLY = 1
_CENTRED = 1
# A drop-down list that can be typed in too, for a program that shows no list.
_LIST = 1 << 17 | 1 << 18


def _dictionary(**entries: object) -> PDFDictionary:
    return PDFDictionary(entries)


def _filled(points: Iterable[tuple[float, float]]) -> str:
    first, *rest = (f"{x:.2f} {y:.2f}" for x, y in points)
    return f"{first} m {' l '.join(rest)} l f"


class FormFields:
    """Those of one document. An area is a left, bottom, width and height, as the canvas now measures."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._all: list[PDFObject] = []
        self._looks: dict[tuple[str, float, float], PDFObject] = {}
        self._lines: Counter[str] = Counter()
        font = _dictionary(
            Type=PDFName("Font"),
            Subtype=PDFName("Type1"),
            BaseFont=PDFName("Helvetica"),
            Encoding=PDFName("WinAnsiEncoding"),
        )
        self._resources = _dictionary(Font=_dictionary(Helv=self._kept(font)))
        # It keeps apart the fields of several heroes, since fields of one name share their value.
        self.prefix = ""

    def _kept(self, thing: PDFObject) -> PDFObject:
        reference: PDFObject = self._canvas._doc.Reference(thing)  # type: ignore[attr-defined]
        return reference

    def _on_the_page(self, area: Area) -> Area:
        x, y, width, height = area
        left, bottom = self._canvas.absolutePosition(x, y)
        right, top = self._canvas.absolutePosition(x + width, y + height)
        return left, bottom, round(right - left, 2), round(top - bottom, 2)

    def _look(self, drawing: str, width: float, height: float) -> PDFObject:
        if (drawing, width, height) not in self._looks:
            bounds = PDFArray([0, 0, width, height])
            form = _dictionary(Type=PDFName("XObject"), Subtype=PDFName("Form"), BBox=bounds, Resources=self._resources)
            self._looks[drawing, width, height] = self._kept(PDFStream(form, drawing or " "))
        return self._looks[drawing, width, height]

    def _add(self, key: str, label: str, area: Area, **entries: object) -> None:
        left, bottom, width, height = area
        widget = _dictionary(
            Type=PDFName("Annot"),
            Subtype=PDFName("Widget"),
            T=PDFString(self.prefix + key),
            TU=PDFString(label),
            Rect=PDFArray([left, bottom, left + width, bottom + height]),
            P=self._canvas._doc.thisPageRef(),  # type: ignore[attr-defined]
            **{"F": _PRINTED, **entries},
        )
        self._canvas._addAnnotation(widget)  # type: ignore[attr-defined]
        self._all.append(self._kept(widget))

    def _text(self, key: str, label: str, area: Area, figure: str, size: float, **entries: object) -> None:
        area = self._on_the_page(area)
        *_, width, height = area
        size = min(size, size * (width - 4) / stringWidth(figure or " ", "Helvetica", size))
        pen = f"/Helv {size:.1f} Tf {_PEN} rg"
        start = f"{(width - stringWidth(figure, 'Helvetica', size)) / 2:.2f} {height / 2 - size * 0.35:.2f} Td"
        look = self._look(f"/Tx BMC q BT {pen} {start} ({figure}) Tj ET Q EMC", width, height)
        entries = {"FT": PDFName("Tx"), **entries}
        self._add(key, label, area, V=PDFString(figure), DA=PDFString(pen), AP=_dictionary(N=look), **entries)

    def number(self, key: str, label: str, area: Area, value: int | None) -> None:
        self._text(key, label, area, "" if value is None else str(value), min(14, area[3] * 0.7), Q=_CENTRED)

    def line(self, key: str, label: str, area: Area, options: Sequence[str] = ()) -> None:
        """A line to type on, or a list of `options`. Further lines of a key are numbered.

        It starts empty, since a field's font has too few letters for names.
        """
        self._lines[self.prefix + key] += 1
        count = self._lines[self.prefix + key]
        name = key if count == 1 else f"{key}_{count}"
        if options:
            listing = PDFArray([PDFString(each) for each in options])
            self._text(name, label, area, "", 9.5, FT=PDFName("Ch"), Ff=_LIST, Opt=listing)
        else:
            self._text(name, label, area, "", 9.5)

    def tick(self, key: str, label: str, area: Area, *, on: bool, is_a_pip: bool = False) -> None:
        area = self._on_the_page(area)
        *_, width, height = area
        x = width / 2
        y = height / 2
        reach = min(x, y)
        mark = f"{_PEN} RG 1.6 w 1 J {x - 3:.2f} {y:.2f} m {x - 1:.2f} {y - 3:.2f} l {x + 4:.2f} {y + 4:.2f} l S"
        drawing = f"{_PEN} rg {_filled(diamond(x, y, reach * 0.85))}" if is_a_pip else mark
        looks = _dictionary(Yes=self._look(drawing, width, height), Off=self._look("", width, height))
        state = PDFName("Yes" if on else "Off")
        self._add(key, label, area, FT=PDFName("Btn"), V=state, AS=state, AP=_dictionary(N=looks))

    def hidden(self, key: str, text: str) -> None:
        """A field that nobody sees. It outlasts saving in programs that drop attachments."""
        look = _dictionary(N=self._look("", 1, 1))
        self._add(key, key, (0, 0, 1, 1), FT=PDFName("Tx"), V=PDFString(text), F=_HIDDEN, Ff=_READ_ONLY, AP=look)

    def finish(self) -> None:
        form = _dictionary(Fields=PDFArray(self._all), DR=self._resources, DA=PDFString("/Helv 10 Tf 0 g"))
        self._canvas.setCatalogEntry("AcroForm", self._kept(form))
