"""The options that decide a score, and the signature that records them."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from drskit.corpus.registry import FORMATS
from drskit.corpus.sources import Source
from drskit.drs.signature import Release
from drskit.encodings.choices import Encoding, find_encoding
from drskit.errors import SettingsError, require_choice
from drskit.formats.codec import Dialect
from drskit.graph import Graph
from drskit.matching import DEFAULT_LIMIT
from drskit.metrics.metric import Metric
from drskit.metrics.registry import METRICS, PROFILES
from drskit.version import VERSION


class Settings(Struct, frozen=True, kw_only=True):
    """The keywords that every scoring function takes."""

    metric: str | None = None
    """``clause``, ``mrp`` or ``smatch``. By default it follows from the gold format and `encoding`."""

    encoding: str | Encoding | None = None
    """The encoding in which DRSs are scored as graphs, or in which graphs are read back."""

    profile: str = "default"
    """``published`` repeats the defects of earlier tools, to give the figures that papers report."""

    ignore: Sequence[str] = ()
    """For the clause metric: any of ``senses``, ``roles`` and ``concepts``."""

    keep_refs: bool = False
    """For the clause metric: count every REF clause."""

    inventory: str | None = None
    """For Smatch: ``compact`` (the default for SBN), ``compact-top`` (for Penman) or ``split``."""

    """For Smatch: AMR's exceptions, such as ``consist-of``, and ``mod`` as the inverse of ``domain``."""

    repair: bool = False
    """Remove Markdown wrapping, a cut-off tail, dangling indices and unbound variables from system output."""

    limit: int | None = DEFAULT_LIMIT
    """The steps that the search may spend on one pair; None for as many as a proof takes."""

    format: str | None = None
    """The format of the inputs, if their content is not to tell it."""

    release: Release | None = None
    """The PMB release of clausal input, if the gold clauses are not to tell it."""

    layout: str | None = None
    """The layout of SBN files, if their content is not to tell it."""

    text: Source | None = None
    """The raw text of each gold document, one to a line, for breakdowns and reports."""

    @property
    def dialect(self) -> Dialect:
        """What is asked of every input. Only system output is repaired."""
        return Dialect(self.format or "", self.release, self.layout)

    def __post_init__(self) -> None:
        require_choice("profile", self.profile, PROFILES)
        if self.metric is not None:
            require_choice("metric", self.metric, tuple(METRICS))
        if self.limit is not None and self.limit < 1:
            raise SettingsError("the limit must be a positive number of steps, or none")
        find_encoding(self.encoding)


def choose_metric(settings: Settings, dialects: Sequence[Dialect]) -> Metric:
    """The metric for inputs in these dialects, the gold one first."""
    formats = tuple(dialect.format for dialect in dialects)
    has_drss = any(FORMATS[name].carries is not Graph for name in formats)
    as_graphs = (has_drss and settings.encoding is not None) or {"clf", "mrp"} <= set(formats)
    kind = METRICS[settings.metric or ("mrp" if as_graphs else FORMATS[formats[0]].metric)]
    encoding = find_encoding(settings.encoding) if _needs_encoding(kind.name, settings, dialects) else None
    return kind(
        encoding=encoding,
        release=dialects[0].release,
        profile=settings.profile,
        formats=formats,
        **_own_options(kind, settings),
    )


def _needs_encoding(metric: str, settings: Settings, dialects: Sequence[Dialect]) -> bool:
    """Whether some input is encoded or decoded. SBN is scored as its own graph wherever that can be."""
    held = [dialect.framework or dialect.format for dialect in dialects]
    if metric == "clause":
        return not {"clf", "sbn"}.issuperset(held)
    if metric == "smatch" and held[0] == "sbn" and settings.encoding is None and "drg" not in held:
        return False
    return "clf" in held or ("sbn" in held and (settings.encoding is not None or "drg" in held))


def _own_options(kind: type[Metric], settings: Settings) -> dict[str, Any]:
    """The settings that only some metrics have. One that this metric lacks is an error."""
    names = {name for metric in METRICS.values() for name in metric.__struct_fields__}
    given = {name: getattr(settings, name) for name in sorted(names - set(Metric.__struct_fields__))}
    given["ignore"] = (settings.ignore,) if isinstance(settings.ignore, str) else tuple(settings.ignore)
    for name, value in given.items():
        if value and name not in kind.__struct_fields__:
            raise SettingsError(f"{name.replace('_', '-')} is no option of the {kind.name} metric")
    return {name: value for name, value in given.items() if value}


def signature(metric: Metric, settings: Settings) -> str:
    """All that a score depends on, as ``key:value`` fields with the version last."""
    fields = {
        "metric": metric.name,
        "encoding": str(metric.encoding or "none"),
        "profile": metric.profile,
        **metric.conventions(),
    }
    if metric.name == "clause" or metric.encoding is not None:
        fields |= {"release": str(settings.release or "auto"), "wordnet": "3.0"}
    fields["repair"] = "wrapping+tail+dangling+unbound" if settings.repair else "off"
    fields |= {"limit": str(settings.limit or "none"), "version": VERSION}
    return "|".join(f"{key}:{value}" for key, value in fields.items())
