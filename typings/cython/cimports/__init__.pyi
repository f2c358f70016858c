"""What ``cython.cimports`` offers. A drskit module stands for itself, as its ``.pxd`` adds only C types."""
