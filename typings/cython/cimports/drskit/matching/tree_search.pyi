from drskit.matching.tree_search import *  # noqa: F403
