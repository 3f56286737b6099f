//! jarania
