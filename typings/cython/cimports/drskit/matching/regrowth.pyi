from drskit.matching.regrowth import *  # noqa: F403
