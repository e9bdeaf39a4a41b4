//! The native part of the `lifelab` Python package: a thin layer over the public library.
