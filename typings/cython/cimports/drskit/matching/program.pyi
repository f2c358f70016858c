from drskit.matching.program import *  # noqa: F403
