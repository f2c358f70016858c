from drskit.matching.multipliers import *  # noqa: F403
