from drskit.matching.greedy import *  # noqa: F403
