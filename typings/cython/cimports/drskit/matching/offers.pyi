from drskit.matching.offers import *  # noqa: F403
