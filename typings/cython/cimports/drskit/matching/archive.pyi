from drskit.matching.archive import *  # noqa: F403
