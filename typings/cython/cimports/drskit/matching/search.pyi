from drskit.matching.search import *  # noqa: F403
