from drskit.matching.partition import *  # noqa: F403
