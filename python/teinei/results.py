"""What the jobs return: the command line's JSON, with spans in code points."""

import json
from typing import TYPE_CHECKING, Any, Literal

Label = Literal["neutral", "informal", "polite", "formal"]
Level = Literal["informal", "polite", "formal"]
Basis = Literal["human", "automatic", "corrected"]


class Record:
    """A JSON object whose fields are attributes. It is parsed when one is first read."""

    __slots__ = ("_fields",)

    def __init__(self, fields: str | dict[str, Any]) -> None:
        self._fields = fields

    def to_dict(self) -> dict[str, Any]:
        if isinstance(self._fields, str):
            self._fields = dict(json.loads(self._fields))
        return self._fields

    def _field(self, name: str) -> Any:
        if name not in type(self).__annotations__:
            raise AttributeError(f"{type(self).__name__} has no field {name!r}")
        value = self.to_dict().get(name)
        item: Any = getattr(type(self).__annotations__[name], "__args__", [object])[0]
        if isinstance(value, list) and item in Record.__subclasses__():
            return [item(fields) for fields in value]
        return value

    # Hidden from type checkers, which then know only the declared fields.
    if not TYPE_CHECKING:
        __getattr__ = _field

    def __reduce__(self) -> tuple[type["Record"], tuple[str | dict[str, Any]]]:
        return type(self), (self._fields,)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self.to_dict().items())
        return f"{type(self).__name__}({fields})"


class Evidence(Record):
    start: int
    end: int
    text: str
    label: Label
    reason: str


class Sentence(Record):
    start: int
    end: int
    label: Label
    ending: Literal["none", "plain", "polite"]
    honorific: Literal["none", "respectful", "humble"]


class Detection(Record):
    """On the address scale `score` is None; on the style scale it is all there is but `label`."""

    __slots__ = ()
    mixed: bool | None
    evidence: list[Evidence]
    sentences: list[Sentence]
    score: float | None

    @property
    def label(self) -> str:
        # It comes first, and parsing the rest would cost as much as detecting it did.
        if isinstance(self._fields, str):
            return self._fields[10 : self._fields.index('"', 10)]
        return str(self._fields["label"])


class Edit(Record):
    start: int
    end: int
    text: str
    replacement: str


class Note(Record):
    start: int
    end: int
    reason: str


class Rewrite(Record):
    __slots__ = ()
    text: str
    label: Label
    edits: list[Edit]
    notes: list[Note]


class Translation(Record):
    text: str
    label: Label
    met: bool
    how: Literal["none", "tag", "search", "rewrite"]
    doubts: list[str]


class Finding(Record):
    file: str
    line: int
    column: int
    key: str
    locale: str
    text: str
    words: list[str]
    expected: Level
    found: Level
    suggestion: str | None


class FileError(Record):
    file: str
    line: int
    message: str


class CheckReport(Record):
    findings: list[Finding]
    errors: list[FileError]
    notices: list[str]
    files: int
    strings: int


class Score(Record):
    lines: int
    bleu: float
    chrf: float
    levels: dict[str, dict[str, float]]
    matched: dict[str, float] | None
    against_baseline: dict[str, float] | None


class Rate(Record):
    language: str
    model: str
    metric: str
    value: float
    low: float
    high: float
    n: int
    labels: Basis


class AuditReport(Record):
    """Each table but `rates` is a list of rows, ready for a data frame."""

    rates: list[Rate]
    tests: list[dict[str, Any]]
    text_statistics: list[dict[str, Any]]
    agreement: list[dict[str, Any]]
    distributions: list[dict[str, Any]]
    notes: list[str]
