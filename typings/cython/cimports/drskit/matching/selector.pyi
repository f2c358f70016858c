from drskit.matching.selector import *  # noqa: F403
