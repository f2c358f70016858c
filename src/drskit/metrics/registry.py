"""The metrics that drskit knows. A new metric is a module and a name here."""

from drskit.metrics.clause import ClauseMetric
from drskit.metrics.metric import Metric
from drskit.metrics.mrp import MRPMetric
from drskit.metrics.smatch import SmatchMetric

METRICS: dict[str, type[Metric]] = {metric.name: metric for metric in (ClauseMetric, MRPMetric, SmatchMetric)}
PROFILES = ("default", "published")
