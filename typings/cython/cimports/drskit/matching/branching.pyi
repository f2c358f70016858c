from drskit.matching.branching import *  # noqa: F403
