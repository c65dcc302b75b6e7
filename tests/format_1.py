"""The files that format 1 wrote: tests/store/format-1/README.md says what each holds."""

from pathlib import Path

FORMAT_1 = Path(__file__).parent / "store" / "format-1"
