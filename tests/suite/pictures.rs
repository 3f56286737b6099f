//! Maps, pages and the replay.
