from drskit.matching.side import *  # noqa: F403
