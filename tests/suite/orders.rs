//! The order language, through the real binary.
