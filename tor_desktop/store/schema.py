"""The tables of a campaign file. The models stay unbound, so a query can only reach the file that it is given."""

from peewee import SQL, BlobField, BooleanField, CompositeKey, ForeignKeyField, IntegerField, Model, TextField
from playhouse.sqlite_ext import AutoIncrementField

from tor_desktop.rules.state import COMPANY, ENTITY_KINDS

APPLICATION_ID = int.from_bytes(b"TORd", "big")
FORMAT_VERSION = 2


class Document(Model):
    """`data` is the whole record as JSON, which the campaign layer validates."""

    id = TextField(primary_key=True)
    number = IntegerField(index=True)
    data = TextField()

    class Meta:
        legacy_table_names = False


class Campaign(Document):
    # A fresh token with every write, so that two copies of a file that went separate ways never look the same.
    revision = TextField(default="")


class Step(Model):
    """One click, wizard or orders file: what undo takes back."""

    id = AutoIncrementField()
    time = TextField()
    year = IntegerField()
    summary = TextField()
    undone = BooleanField(default=False, index=True)
    # In a player's copy: it was taken in the campaign, and is here only to be read.
    carried = BooleanField(default=False, constraints=[SQL("DEFAULT 0")])
    # If it took in a newer copy: the first of the steps that were carried along. All before that are out of sight.
    begins_at = IntegerField(null=True, index=True)
    # In a player's copy: whether the orders were saved for sending just after it.
    sent = BooleanField(default=False, constraints=[SQL("DEFAULT 0")])


class Act(Model):
    """One action of a step: its order, and the fields that it changed, before and after."""

    id = AutoIncrementField()
    step = ForeignKeyField(Step, column_name="step", on_delete="CASCADE")
    order = TextField()
    changes = TextField()
    # Whether a hero's history tells of it.
    notable = BooleanField(index=True)
    ticket = TextField(null=True, index=True)
    # The orders file or player's copy that it came from, and when that copy sent it.
    source = TextField(null=True, index=True)
    sent = TextField(null=True)
    # The step that it reverts, or the act that a player withdrew by it.
    reverts = IntegerField(null=True, index=True)
    withdraws = IntegerField(null=True, index=True)
    # The act whose figures or words it puts right.
    amends = IntegerField(null=True, index=True)


class Entry(Model):
    """One sentence of the chronicle. `heroes` holds the ids of those that it is about, with spaces between."""

    id = AutoIncrementField()
    act = ForeignKeyField(Act, column_name="act", on_delete="CASCADE")
    year = IntegerField(index=True)
    text = TextField()
    # The text without case or accents, for searching.
    folded = TextField()
    heroes = TextField()
    secret = BooleanField()
    # The name of its action, or a kind of its own such as "overrule".
    kind = TextField(index=True)
    # Of what it tells of that could become a secret, with spaces between.
    topics = TextField()
    # The whole numbers whose change it tells of, as JSON: for each, its record's key, its field, before and after.
    figures = TextField()
    # The same in a few words, if it has such a form.
    gist = TextField()
    # How the story has it, if not as its text.
    headline = TextField()
    tale = TextField()


class Figure(Model):
    """An index to the entries' `figures`, for ledgers and charts. A trigger fills it."""

    owner = TextField()
    field = TextField()
    entry = ForeignKeyField(Entry, column_name="entry", on_delete="CASCADE")
    year = IntegerField()
    before = IntegerField()
    after = IntegerField()

    class Meta:
        primary_key = CompositeKey("owner", "field", "entry")
        without_rowid = True


FILL_FIGURES = """
CREATE TRIGGER fill_figures AFTER INSERT ON entry BEGIN
    INSERT INTO figure (owner, field, entry, year, "before", "after")
    SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), new.id, new.year,
        json_extract(value, '$[2]'), json_extract(value, '$[3]')
    FROM json_each(new.figures);
END
"""


class Picture(Model):
    """A map's. Records and undo hold only its id, which is a digest of it."""

    id = TextField(primary_key=True)
    data = BlobField()


DOCUMENTS: dict[str, type[Document]] = {
    COMPANY: Campaign,
    **{table: type(kind.__name__, (Document,), {}) for table, kind in ENTITY_KINDS.items()},
}
MODELS: list[type[Model]] = [*DOCUMENTS.values(), Step, Act, Entry, Figure, Picture]
