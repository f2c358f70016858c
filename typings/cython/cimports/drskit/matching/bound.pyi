from drskit.matching.bound import *  # noqa: F403
