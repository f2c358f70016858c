from drskit.matching.selection import *  # noqa: F403
