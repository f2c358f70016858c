from drskit.matching.tree import *  # noqa: F403
