from drskit.matching.symmetry import *  # noqa: F403
