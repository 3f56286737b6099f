//! glory
