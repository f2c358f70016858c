"""The options that decide a score, and the signature that records them."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from msgspec import Struct, structs

from drskit.core.errors import SettingsError, option, require_choice
from drskit.core.execution import Execution, ExecutionOptions
from drskit.core.version import VERSION
from drskit.corpus.inputs import common_encoding
from drskit.corpus.registry import FORMATS
from drskit.corpus.selection import Only, Selection
from drskit.corpus.sources import Corpus, Source
from drskit.drs.clauses import DRS
from drskit.drs.operators import Release
from drskit.encodings.choices import MRP2020, Encoding, find_encoding
from drskit.formats.contract import ReadOptions
from drskit.graphs.graph import Graph
from drskit.matching import DEFAULT_LIMIT
from drskit.metrics.metric import Metric
from drskit.metrics.registry import METRICS, PROFILES, metric_options
from drskit.sbn.items import SBN


class Settings(Struct, frozen=True, kw_only=True):
    """The options that decide a score. Every scoring function takes them as keywords.

    Raises:
        SettingsError: The metric, encoding or profile is unknown, or the limit is not positive.

    Example:
        >>> import drskit
        >>> drskit.Scorer(encoding="bb").settings == drskit.Settings(encoding="bb")
        True
    """

    metric: str | None = None
    """``clause``, ``mrp`` or ``smatch``. By default it follows from the gold format and `encoding`."""

    encoding: str | Encoding | None = None
    """The encoding in which DRSs are scored as graphs, or in which graphs are read back."""

    profile: str = "default"
    """``published`` repeats the defects of earlier tools, to give the figures that papers report."""

    ignore: Sequence[str] = ()
    """``senses`` or ``roles``; for clauses also ``concepts``; for SBN ``discourse`` and ``operators``."""

    keep_refs: bool = False
    """For the clause metric: count every REF clause."""

    inventory: str | None = None
    """For Smatch: ``compact`` (the default for SBN), ``compact-top`` (for Penman) or ``split``."""

    metric_options: Mapping[str, object] | None = None
    """The values of any other options that the metric declares. Functions take these as keywords too."""

    amr: bool = False
    """Penman input is AMR, even where it looks like the graph of a DRS."""

    repair: bool = False
    """Mend system output that would be rejected."""

    limit: int | None = DEFAULT_LIMIT
    """The steps that the search may spend on one pair; None for as many as a proof takes."""

    format: str | None = None
    """The format of the inputs. By default their content tells it."""

    release: Release | None = None
    """The PMB release of clausal input. By default the gold clauses tell it."""

    layout: str | None = None
    """How a file of SBN or clauses is laid out. By default its content tells it."""

    text: Source | None = None
    """The raw text of each gold document, one to a line, for breakdowns and reports."""

    field: str | None = None
    """The column of a table that holds the system's documents, if several could."""

    gold_field: str | None = None
    """The column of a table that holds the gold documents, if several could."""

    only: Only | None = None
    """Score just these gold documents: a file or a list of ids or numbers, or any corpus that has ids."""

    framework: str | Sequence[str] | None = None
    """Score just the MRP graphs of this framework, or of these."""

    skip_rejected_gold: bool = False
    """Leave rejected gold documents out of the score. By default they stay in it, and match nothing."""

    raise_tenses: bool = False
    """Where SBN is scored as clauses or in an encoding, put its tenses where the PMB's clauses have them."""

    @classmethod
    def from_keywords(cls, keywords: Mapping[str, Any]) -> "Settings":
        """Make settings from a function's keywords. Raises SettingsError for an unknown one."""
        others = [name for name in metric_options() if name not in cls.__struct_fields__]
        for name in keywords:
            require_choice("setting", name, (*cls.__struct_fields__, *others))
        fields = {name: value for name, value in keywords.items() if name not in others}
        for_metric = {name: value for name, value in keywords.items() if name in others}
        if for_metric:
            fields["metric_options"] = {**(fields.get("metric_options") or {}), **for_metric}
        return cls(**fields)

    @property
    def given_to_metric(self) -> dict[str, object]:
        """Those of the metrics' own options that were given, by name."""
        fields = {"ignore": self.ignore, "keep_refs": self.keep_refs, "inventory": self.inventory}
        return {name: value for name, value in fields.items() if value} | dict(self.metric_options or {})

    @property
    def frameworks(self) -> tuple[str, ...]:
        """The `framework` setting as a tuple, which is empty if all frameworks count."""
        return (self.framework,) if isinstance(self.framework, str) else tuple(self.framework or ())

    @property
    def gold_options(self) -> ReadOptions:
        """How the user wants the gold input to be read."""
        framework = self.frameworks[0].partition("/")[0] if len(self.frameworks) == 1 else None
        return ReadOptions(
            format=self.format,
            release=self.release,
            layout=self.layout,
            framework="amr" if self.amr else framework,
            field=self.gold_field,
        )

    @property
    def system_options(self) -> ReadOptions:
        """How the user wants the systems' output to be read. Unlike gold, it may be repaired."""
        return structs.replace(self.gold_options, field=self.field, repair=self.repair, offers_repair=True)

    def __post_init__(self) -> None:
        require_choice("profile", self.profile, PROFILES)
        if self.metric is not None:
            require_choice("metric", self.metric, tuple(METRICS))
        if self.limit is not None and self.limit < 1:
            raise SettingsError("the limit must be a positive number of steps, or none")
        find_encoding(self.encoding)


class SettingsOptions(TypedDict, total=False):
    """The fields of `Settings` as keywords, so that editors and type checkers know them."""

    metric: str | None
    encoding: str | Encoding | None
    profile: str
    ignore: Sequence[str]
    keep_refs: bool
    inventory: str | None
    metric_options: Mapping[str, object] | None
    amr: bool
    repair: bool
    limit: int | None
    format: str | None
    release: Release | None
    layout: str | None
    text: Source | None
    field: str | None
    gold_field: str | None
    only: Only | None
    framework: str | Sequence[str] | None
    skip_rejected_gold: bool
    raise_tenses: bool


class ScoringOptions(SettingsOptions, ExecutionOptions, total=False):
    """The keywords of a function that scores a corpus: what decides the score, and where the work runs."""


def split_options(options: ScoringOptions) -> tuple[Settings, Execution]:
    """Split keywords into `Settings` and `Execution`. Raises SettingsError for an unknown one."""
    keywords: dict[str, Any] = dict(options)
    where = {name: keywords.pop(name) for name in Execution.__struct_fields__ if name in keywords}
    return Settings.from_keywords(keywords), Execution(**where)


def choose_metric(settings: Settings, corpora: Sequence[Corpus]) -> Metric:
    """The metric for these inputs, the gold one first. It follows from gold and from the settings."""
    gold = corpora[0].dialect
    metric_class = METRICS[settings.metric or _default_metric(settings, corpora)]
    asked = find_encoding(settings.encoding) if settings.encoding else None
    of_graphs = common_encoding(corpora, asked) or MRP2020
    return metric_class(
        encoding=_choose_encoding(metric_class, asked, of_graphs, corpora),
        read_back=of_graphs,
        raises_tenses=settings.raise_tenses,
        release=gold.release,
        profile=settings.profile,
        formats=tuple(corpus.dialect.format for corpus in corpora),
        of_sbn=gold.carries is SBN or gold.framework == "sbn",
        options=metric_class.checked_options(settings.given_to_metric),
    )


def _default_metric(settings: Settings, corpora: Sequence[Corpus]) -> str:
    """The metric of gold's format, or mrp where DRSs are to be scored as graphs."""
    gold = corpora[0].dialect
    if settings.encoding is not None and any(corpus.dialect.carries is not Graph for corpus in corpora):
        return "mrp"
    if gold.carries is DRS and any(FORMATS[corpus.dialect.format].metric == "mrp" for corpus in corpora):
        return "mrp"
    return FORMATS[gold.format].metric


def _choose_encoding(
    metric_class: type[Metric], asked: Encoding | None, of_graphs: Encoding, corpora: Sequence[Corpus]
) -> Encoding | None:
    """The encoding that the score is in, if any. `of_graphs` is that of any DRS graphs among the inputs."""
    gold = corpora[0].dialect
    if metric_class.of_clauses:
        return of_graphs if any(corpus.dialect.framework == "drg" for corpus in corpora) else None
    if gold.framework == "drg":
        return of_graphs
    if gold.framework not in (None, "sbn"):
        return None  # Graphs of another framework, such as AMR, encode no DRS.
    if asked is not None or gold.carries is not DRS:
        return asked
    if of_graphs.plain != MRP2020:
        graphs = next(corpus.name for corpus in corpora if corpus.dialect.encodings)
        advice = f"name it: {option('encoding', str(of_graphs))}"
        raise SettingsError(f"the graphs of {graphs} are in {of_graphs}, not mrp2020; {advice}")
    return MRP2020


def signature(metric: Metric, settings: Settings, selection: Selection) -> str:
    """All that a score depends on, as ``key:value`` fields with the version last."""
    fields = {
        "metric": metric.name,
        "encoding": str(metric.encoding or "none"),
        "profile": metric.profile,
        **metric.conventions(),
    }
    if metric.of_clauses or metric.encoding is not None:
        fields |= {"release": str(metric.release), "wordnet": "3.0"}
        if settings.raise_tenses:
            fields["tenses"] = "raised"
    fields["rejected-gold"] = "skipped" if settings.skip_rejected_gold else "kept"
    fields |= selection.conventions()
    fields["repair"] = "on" if settings.repair else "off"
    fields |= {"limit": str(settings.limit or "none"), "version": VERSION}
    return "|".join(f"{key}:{value}" for key, value in fields.items())
