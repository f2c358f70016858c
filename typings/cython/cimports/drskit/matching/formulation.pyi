from drskit.matching.formulation import *  # noqa: F403
