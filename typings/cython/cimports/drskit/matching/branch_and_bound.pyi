from drskit.matching.branch_and_bound import *  # noqa: F403
