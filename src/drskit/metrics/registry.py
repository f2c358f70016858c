"""The metrics that drskit knows. A new metric is a module, and its class in `METRICS`."""

from typing import Any

from drskit.metrics.clause import ClauseMetric
from drskit.metrics.metric import Metric, Option
from drskit.metrics.mrp import MRPMetric
from drskit.metrics.smatch import SmatchMetric

METRICS: dict[str, type[Metric]] = {metric.name: metric for metric in (ClauseMetric, MRPMetric, SmatchMetric)}
PROFILES = ("default", "published")


def metric_options() -> dict[str, list[Option[Any]]]:
    """The options of all metrics, by name. Several metrics may declare the same name, with one type."""
    options: dict[str, list[Option[Any]]] = {}
    for metric in METRICS.values():
        for name, option in metric.declared_options().items():
            options.setdefault(name, []).append(option)
    return options
