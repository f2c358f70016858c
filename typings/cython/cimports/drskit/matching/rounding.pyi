from drskit.matching.rounding import *  # noqa: F403
