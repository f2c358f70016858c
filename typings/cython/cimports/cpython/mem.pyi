from cython import p_void

def PyMem_Malloc(size: int) -> p_void: ...  # noqa: N802
def PyMem_Free(block: object) -> None: ...  # noqa: N802
