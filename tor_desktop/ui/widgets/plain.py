"""Keeping users' text as text, where Qt would read it as markup or a shortcut."""

from html import escape

from tor_desktop.sheet.cells import Tip

_LONGEST_UNWRAPPED = 70


def unmarked(text: str) -> str:
    """For buttons and menus, which take & for a shortcut."""
    return text.replace("&", "&&")


def tooltip(tip: Tip | None, refusal: str = "") -> str:
    tip = tip or Tip()
    lines = [line for line in (*tip.lines, tip.hint, refusal) if line]
    rows = [f"<tr><td colspan=2><b>{escape(tip.title)}</b></td></tr>"] if tip.title else []
    rows += [
        f"<tr><td>{escape(label)}&nbsp;&nbsp;&nbsp;</td><td align=right>{escape(value)}</td></tr>"
        for label, value in tip.rows
    ]
    rows += [f"<tr><td colspan=2>{escape(line)}</td></tr>" for line in lines]
    wraps = any(len(line) > _LONGEST_UNWRAPPED for line in lines)
    layout = "width=380" if wraps else "style='white-space: pre'"
    return f"<qt><table {layout}>{''.join(rows)}</table></qt>" if rows else ""
