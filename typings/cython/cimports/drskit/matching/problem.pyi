from drskit.matching.problem import *  # noqa: F403
