"""Why an action was not taken."""

from enum import StrEnum


class Kind(StrEnum):
    WRONG_TIME = "wrong-time"
    ALREADY_DONE = "already-done"
    CANNOT_AFFORD = "cannot-afford"
    PENDING = "pending"
    NOT_ALLOWED = "not-allowed"
    BAD_INPUT = "bad-input"


class Refusal(Exception):
    """A sentence for the user. Whoever raises it has changed nothing."""

    def __init__(self, message: str, kind: Kind = Kind.BAD_INPUT, *, can_overrule: bool = False) -> None:
        super().__init__(message)
        self.message = message
        self.kind = kind
        self.can_overrule = can_overrule

    def within(self, place: str) -> "Refusal":
        return Refusal(f"{place}: {self.message}", self.kind, can_overrule=self.can_overrule)


class FileProblem(Refusal):
    """Nothing is wrong with what was asked for, but a file cannot be used."""

    def __init__(self, message: str, *, backup_helps: bool = False) -> None:
        super().__init__(message)
        self.backup_helps = backup_helps


class FieldRefusal(Refusal):
    """What is wrong with one field of an order. A form says it again with the field's label."""

    def __init__(self, field: str, complaint: str) -> None:
        self.field = field
        self.complaint = complaint
        super().__init__(self.about(field))

    def about(self, label: str) -> str:
        return f"“{label}” {self.complaint}"
