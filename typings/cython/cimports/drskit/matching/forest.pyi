from drskit.matching.forest import *  # noqa: F403
