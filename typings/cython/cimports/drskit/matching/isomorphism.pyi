from drskit.matching.isomorphism import *  # noqa: F403
