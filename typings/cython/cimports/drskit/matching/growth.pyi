from drskit.matching.growth import *  # noqa: F403
